"""The vocabulary that every service shares. Plain values and functions, with no I/O."""
