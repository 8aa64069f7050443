"""A module for each command, with its flags. None imports torch until it runs."""
