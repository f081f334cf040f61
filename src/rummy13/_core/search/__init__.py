"""The exact search: every question about one hand. docs/algorithm.md explains it."""
