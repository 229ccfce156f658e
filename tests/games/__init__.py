"""The games against their rule documents. Expected values are worked out from the rules, never from the code."""
