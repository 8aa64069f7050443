"""Measures reading and auditing against labelled cases."""
