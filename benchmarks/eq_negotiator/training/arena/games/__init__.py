"""The seven environments."""
