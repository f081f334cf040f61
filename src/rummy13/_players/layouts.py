"""The places in the arrays that go in and out of compiled play. Trained models depend on them."""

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

# The *ending* of a seat that does not win a deal. Its hand is counted, and falls in one of the
# equal *bins* of a full count, or it drops.
BINS = 8
MIDDLE_DROP, FIRST_DROP, ENDINGS = range(BINS, BINS + 3)

# The *outcomes* of a deal for a seat: it loses with each ending, or wins and a rival has each.
LOSES_AT, WINS_AT, OUTCOMES = range(0, 3 * ENDINGS, ENDINGS)

# The sizes of the expert's model. Its network has an output for each outcome.
INPUT_COUNT, FIRST_WIDTH, SECOND_WIDTH = 55, 64, 32
SCENARIOS = 8  # how many deals it imagines for each outcome
POOL, DEALS, NO_MATCH = range(3)  # the kinds of match that it knows
FIELDS = 3  # the sizes of field that it tells apart: two seats, three or four, and more
SEAT_FEATURES = 7  # what it weighs of a seat in a match

NOBODY = -1  # as a winner
UNSETTLED = -1  # as what a seat pays, while that depends on its hand
