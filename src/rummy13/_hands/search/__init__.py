"""The exact search: card codes go in, and codes and counts come out. Masks stay in this folder."""
