"""The answer, which the brief holds, and the report and the terminal open with."""
