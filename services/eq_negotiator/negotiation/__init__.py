"""The service that faces callers and holds all state."""
