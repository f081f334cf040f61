"""A whole match as a pure state machine: actions in, a new game and its events out."""
