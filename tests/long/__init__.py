"""Checks that take minutes. Each has a make target, and docs/contributing.md has their results."""
