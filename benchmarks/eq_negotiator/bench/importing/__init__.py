"""`eqn bench import`: large placement files, imported while debtors keep writing."""
