"""Checks that take minutes. Each has a make target, and docs/testing.md has their results."""
