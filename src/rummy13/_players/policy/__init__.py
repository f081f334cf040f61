"""How the bots that search choose their moves, from an observation alone."""
