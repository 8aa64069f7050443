"""Chooses each move, its terms and its tone."""
