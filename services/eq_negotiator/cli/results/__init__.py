"""The report, the export and the regulator's file. Nothing here knows of the command line."""
