"""Self-contained HTML reports: one file, with no script, font or image to fetch."""
