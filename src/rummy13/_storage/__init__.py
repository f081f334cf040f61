"""Values as plain data, rule files, records and replay."""
