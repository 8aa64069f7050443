"""A module or package for each section of the file. docs/gateway.md says how to add one."""
