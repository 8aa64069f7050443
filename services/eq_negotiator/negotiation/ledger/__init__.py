"""News from the lender's books, and erasure."""
