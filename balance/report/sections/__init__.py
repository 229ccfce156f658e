"""The sections of the report, one a file. compose.py has their order."""
