"""Melds, the score of a hand, and how far it is from a show."""
