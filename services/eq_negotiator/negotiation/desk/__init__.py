"""What a lender's staff write and approve."""
