"""What each command does. The command line calls these and prints."""
