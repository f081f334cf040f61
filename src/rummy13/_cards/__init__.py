"""Cards, hands and their notation."""
