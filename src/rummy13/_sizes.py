"""The sizes of the game. The rules check options against them, and the core sizes its arrays."""

RANKS = 13
SUITS = 4
JOKER_CODE = SUITS * RANKS
"""The code of the printed joker, which follows those of the ordinary cards."""
CARD_CODES = JOKER_CODE + 1

FIRST_CUT_CODE = 1 + RANKS
"""Wild codes below this are 0 and the ranks. From here on they are this plus a cut card's code."""
WILD_CODES = FIRST_CUT_CODE + CARD_CODES

MOST_DECKS = 3
MOST_PRINTED_JOKERS = 6
LARGEST_PACK = MOST_DECKS * SUITS * RANKS + MOST_PRINTED_JOKERS
SMALLEST_CLOSED_DECK = 10

DUBLEE_SIZE = 2
TUNNELA_SIZE = 3
SHORTEST_MELD = 3
LONGEST_OWED = 5
"""The longest sequence that a table may ask a show to have."""
LONGEST_SEQUENCE = RANKS
STANDARD_HAND = 13
LARGEST_HAND = 21
MOST_CARD_POINTS = 100
MOST_DRAWS = 4
"""How far ahead the chance of a show is found. It is one less for a hand above the standard."""

MOST_SEATS = 10
REMEMBERED_CARDS = 52
"""How many of the cards that a seat took or threw are kept in its public record."""
ROWS_SENT = 5
"""How many of the last deals a message has on its score sheet."""
