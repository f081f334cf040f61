"""The rules of a table, as plain checked data, and the formats that keep a match's score."""
