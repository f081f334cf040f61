"""Pictures and tables. This layer knows only text, so every other may use it."""
