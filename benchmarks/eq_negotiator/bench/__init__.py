"""Times the engines against their peers."""
