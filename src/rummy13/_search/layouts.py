"""The numbers that go in and out of the search."""

# The questions that ``Solver.answer_rows`` takes.
SCORE, CAN_DECLARE, DISTANCE, BEST_DISCARD, OUTS, ARRANGE = range(6)

# A row that answers ARRANGE. It ends with the meld of each card, and then the kind of each meld.
POINTS_AT, RAW_POINTS_AT, CAN_DECLARE_AT, PURE_AT, SEQUENCES_AT, JOKERS_AT, MELDS_AT = range(7)

# No hand counts this much. As what a hand pays, it stands for the table's cap, which may be larger.
LARGEST_CAP = 10_000

# The kind of a meld, which is its place in ``MeldKind``.
NO_MELD, PURE, IMPURE, SET, DUBLEE, JOKERS = range(-1, 5)
