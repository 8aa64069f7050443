"""What the measuring commands share: intervals, resumable runs and chat models."""
