"""The scoreboard of a match, which needs no cards."""
