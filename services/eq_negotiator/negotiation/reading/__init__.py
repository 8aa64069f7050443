"""What a debtor said."""
