"""Portfolios played against simulated debtors."""
