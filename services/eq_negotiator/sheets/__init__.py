"""Reads lenders' CSV and Excel files into typed results. Nothing here prints."""
