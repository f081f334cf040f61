"""Pictures and grids of text. This layer knows only text, so every other may use it."""
