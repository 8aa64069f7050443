"""`eqn experiment`: creditors against the same debtors, with paired intervals."""
