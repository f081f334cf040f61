"""The numbers that go in and out of compiled play. Trained models depend on the actions."""

from rummy13._sizes import CARD_CODES

# The number of an action. A card's code is added to the last two.
DRAW_CLOSED, DRAW_OPEN, DROP, DISCARD = range(4)
DECLARE = DISCARD + CARD_CODES
ACTION_COUNT = DECLARE + CARD_CODES
NO_ACTION = ACTION_COUNT  # for a table that ``DealBatch.step`` should only observe

# A row of results from ``DealBatch.step``. The last is followed by the other seats' gains.
SEAT_TO_ACT_AT, HAS_ENDED_AT, IS_CUT_SHORT_AT, GAINS_AT = range(4)

POOL, DEALS, NO_MATCH = range(3)  # the kinds of match that the expert knows
NOBODY = -1  # as a winner
UNSETTLED = -1  # as what a seat pays, while that depends on its hand
