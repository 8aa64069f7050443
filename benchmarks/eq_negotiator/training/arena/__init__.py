"""Negotiation games, the agents that play them, and how well they do."""
