"""The places in the arrays that go in and out of the core. Trained models depend on the first."""

from rummy13._sizes import CARD_CODES, RANKS

# An observation. A part that lists cards has a count for each card code.
HAND_AT = 0
OPEN_CARD_AT = HAND_AT + CARD_CODES
OPEN_PILE_AT = OPEN_CARD_AT + CARD_CODES
CUT_CARD_AT = OPEN_PILE_AT + CARD_CODES
WILD_RANK_AT = CUT_CARD_AT + CARD_CODES  # a flag for no rank, and then one for each
MUST_ACT_AT = WILD_RANK_AT + 1 + RANKS
MUST_DISCARD_AT = MUST_ACT_AT + 1
CLOSED_SIZE_AT = MUST_DISCARD_AT + 1
SEATS_AT = CLOSED_SIZE_AT + 1  # a record for each seat, in the order of play from the observer

# The public record of one seat.
KNOWN_AT = 0  # the cards that it is known to hold
THREW_AT = KNOWN_AT + CARD_CODES
IS_PLAYING_AT = THREW_AT + CARD_CODES
HAS_DRAWN_AT = IS_PLAYING_AT + 1
SEAT_SIZE = HAS_DRAWN_AT + 1

# The number of an action. A card's code is added to the last two.
DRAW_CLOSED, DRAW_OPEN, DROP, DISCARD = range(4)
DECLARE = DISCARD + CARD_CODES
ACTION_COUNT = DECLARE + CARD_CODES
NO_ACTION = ACTION_COUNT  # for a table that ``DealBatch.step`` should only observe

# A row of results from ``DealBatch.step``. The last is followed by the other seats' gains.
SEAT_TO_ACT_AT, HAS_ENDED_AT, IS_CUT_SHORT_AT, GAINS_AT = range(4)

# The questions that ``Solver.answer_rows`` takes.
SCORE, CAN_DECLARE, DISTANCE, BEST_DISCARD, OUTS, ARRANGE = range(6)

# A row that answers ARRANGE. It ends with the meld of each card, and then the kind of each meld.
POINTS_AT, RAW_POINTS_AT, CAN_DECLARE_AT, PURE_AT, SEQUENCES_AT, JOKERS_AT, MELDS_AT = range(7)

# No hand counts this much. As what a hand pays, it stands for the table's cap, which may be larger.
LARGEST_CAP = 10_000

# The kind of a meld, which is its place in ``MeldKind``.
NO_MELD, PURE, IMPURE, SET, DUBLEE, JOKERS = range(-1, 5)


# The widths of the layers of the expert's network.
INPUT_COUNT, FIRST_WIDTH, SECOND_WIDTH, OUTPUT_COUNT = 42, 48, 24, 3
