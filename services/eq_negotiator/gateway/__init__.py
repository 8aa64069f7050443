"""Sends and receives e-mail and SMS. It is a client of the public API, and keeps no state."""
