"""What plays house rules, compiled or plain."""
