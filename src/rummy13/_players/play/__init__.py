"""Quick play: whole deals with no Python objects, for training and for play-outs."""
