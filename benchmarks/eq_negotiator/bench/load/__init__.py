"""Load tests: traffic, the ways to drive it, and its figures."""
