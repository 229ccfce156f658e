"""Users' spreadsheets, as people save them, become rows."""
