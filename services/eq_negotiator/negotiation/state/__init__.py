"""The named changes to a negotiation, and the rules that outrank strategy."""
