"""One turn, from the message to the commit. Begin with pipeline.py."""
