"""Rule files and record files: from a path to a value, and from rules to a file."""
