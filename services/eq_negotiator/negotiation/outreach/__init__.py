"""What the agent does unasked: the cadence, and looking after plans. Begin with review.py."""
