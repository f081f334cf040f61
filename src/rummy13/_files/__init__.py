"""Files: reading and writing text, and the rules and records in it."""
