"""Every code of an error or a problem. Programs branch on them, so none may go or change.

docs/errors.md says what each one means.
"""

from enum import StrEnum, auto


class Code(StrEnum):
    """The code of an error or a warning, which carries it as a plain string."""

    # Any argument.
    INVALID = auto()
    BAD_TYPE = auto()
    OUT_OF_RANGE = auto()
    UNKNOWN_WORD = auto()
    TOO_LONG = auto()

    # Cards and hands.
    BAD_CARD = auto()
    BAD_CODE = auto()
    BAD_WILD = auto()
    BAD_ARRAY = auto()
    WRONG_COUNT = auto()
    TOO_MANY_COPIES = auto()
    TOO_MANY_MELDS = auto()
    NO_WILD_JOKER = auto()
    NEEDS_CUT_CARD = auto()
    CARD_NOT_HELD = auto()

    # Rules, and setting up a match.
    CONTRADICTORY = auto()
    UNKNOWN_PRESET = auto()
    BAD_FORMAT = auto()
    WRONG_PLAYER_COUNT = auto()
    BAD_SEED = auto()
    BAD_BOT = auto()

    # Scoreboards.
    WRONG_ENTRY_COUNT = auto()
    MISSING_ENTRY = auto()
    BAD_ENTRY = auto()
    SEVERAL_WINNERS = auto()
    ABOVE_CAP = auto()
    SEAT_IS_OUT = auto()
    NO_OFFER = auto()
    MATCH_OVER = auto()

    # Moves.
    BAD_ACTION = auto()
    SERVER_ACTION = auto()
    UNKNOWN_ACTION = auto()
    UNKNOWN_SEAT = auto()
    NOT_YOUR_TURN = auto()
    WRONG_PHASE = auto()
    STALE_SEQ = auto()
    UNKNOWN_SEQ = auto()
    GROUPS_MISMATCH = auto()
    DROP_FORBIDDEN = auto()
    JOKER_FORBIDDEN = auto()
    THROW_BACK_FORBIDDEN = auto()
    MASKED_ACTION = auto()

    # Stored data and files.
    BAD_SYNTAX = auto()
    TOO_LARGE = auto()
    TOO_DEEP = auto()
    BAD_VERSION = auto()
    NEWER_VERSION = auto()
    WRONG_TYPE = auto()
    UNKNOWN_KEY = auto()
    MISSING_KEY = auto()
    IMPOSSIBLE = auto()
    NO_SETUP = auto()
    ILLEGAL_MOVE = auto()
    OTHER_RESULT = auto()

    # Warnings.
    DOUBTFUL_NOTE = auto()
    DOUBTFUL_GROUPS = auto()
    DOUBTFUL_WINNER = auto()


class ProblemCode:
    """The code of a reason why a hand is no valid show. Problems are many, so it is no enum."""

    WRONG_COUNT = "wrong_count"
    NO_PURE_SEQUENCE = "no_pure_sequence"
    TOO_FEW_PURE_SEQUENCES = "too_few_pure_sequences"
    TOO_FEW_SEQUENCES = "too_few_sequences"
    TOO_FEW_DUBLEES = "too_few_dublees"
    TOO_FEW_TUNNELAS = "too_few_tunnelas"
    TOO_FEW_JOKERS = "too_few_jokers"
    UNGROUPED = "ungrouped"
    TOO_SHORT = "too_short"
    TOO_LONG = "too_long"
    DUPLICATE_IN_SET = "duplicate_in_set"
    DUPLICATE_IN_SEQUENCE = "duplicate_in_sequence"
    GAP = "gap"
    ACE_OUT_OF_PLACE = "ace_out_of_place"
    MIXED = "mixed"
