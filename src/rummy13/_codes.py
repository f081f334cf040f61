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


class ProblemCode(StrEnum):
    """The code of a reason why a hand is no valid show."""

    WRONG_COUNT = auto()
    NO_PURE_SEQUENCE = auto()
    TOO_FEW_PURE_SEQUENCES = auto()
    TOO_FEW_SEQUENCES = auto()
    TOO_FEW_DUBLEES = auto()
    TOO_FEW_TUNNELAS = auto()
    TOO_FEW_JOKERS = auto()
    UNGROUPED = auto()
    TOO_SHORT = auto()
    TOO_LONG = auto()
    DUPLICATE_IN_SET = auto()
    DUPLICATE_IN_SEQUENCE = auto()
    GAP = auto()
    ACE_OUT_OF_PLACE = auto()
    MIXED = auto()
