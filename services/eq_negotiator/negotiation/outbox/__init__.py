"""When a reply may go out, and claiming it."""
