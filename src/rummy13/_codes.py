"""Every code of an error or a problem. Programs branch on them, so none may go or change.

docs/errors.md says what each one means.
"""

import re


class Code:
    """The code of an error."""

    # Any argument.
    INVALID = "invalid"
    BAD_TYPE = "bad_type"
    OUT_OF_RANGE = "out_of_range"
    UNKNOWN_WORD = "unknown_word"
    TOO_LONG = "too_long"

    # Cards and hands.
    BAD_CARD = "bad_card"
    DOUBTFUL_NOTE = "doubtful_note"
    DOUBTFUL_GROUPS = "doubtful_groups"
    BAD_CODE = "bad_code"
    BAD_WILD = "bad_wild"
    BAD_ARRAY = "bad_array"
    WRONG_COUNT = "wrong_count"
    TOO_MANY_COPIES = "too_many_copies"
    TOO_MANY_MELDS = "too_many_melds"
    NO_WILD_JOKER = "no_wild_joker"
    NEEDS_CUT_CARD = "needs_cut_card"
    CARD_NOT_HELD = "card_not_held"

    # Rules, and setting up a match.
    CONTRADICTORY = "contradictory"
    UNKNOWN_PRESET = "unknown_preset"
    BAD_FORMAT = "bad_format"
    IGNORED_RULE = "ignored_rule"
    WRONG_PLAYER_COUNT = "wrong_player_count"
    BAD_SEED = "bad_seed"
    BAD_BOT = "bad_bot"
    UNSUPPORTED = "unsupported"

    # Scoreboards.
    WRONG_ENTRY_COUNT = "wrong_entry_count"
    MISSING_ENTRY = "missing_entry"
    BAD_ENTRY = "bad_entry"
    SEVERAL_WINNERS = "several_winners"
    DOUBTFUL_WINNER = "doubtful_winner"
    ABOVE_CAP = "above_cap"
    SEAT_IS_OUT = "seat_is_out"
    NO_OFFER = "no_offer"
    NO_OPEN_SEATS = "no_open_seats"
    SEAT_IS_TAKEN = "seat_is_taken"
    SEAT_IS_EMPTY = "seat_is_empty"
    TABLE_WAITING = "table_waiting"
    MATCH_OVER = "match_over"
    NO_LONGER_FITS = "no_longer_fits"
    UNKNOWN_DEAL = "unknown_deal"
    DOUBTFUL_INDEX = "doubtful_index"

    # Moves.
    BAD_ACTION = "bad_action"
    SERVER_ACTION = "server_action"
    UNKNOWN_ACTION = "unknown_action"
    UNKNOWN_SEAT = "unknown_seat"
    NOT_YOUR_TURN = "not_your_turn"
    WRONG_PHASE = "wrong_phase"
    STALE_SEQ = "stale_seq"
    UNKNOWN_SEQ = "unknown_seq"
    GROUPS_MISMATCH = "groups_mismatch"
    DROP_FORBIDDEN = "drop_forbidden"
    JOKER_FORBIDDEN = "joker_forbidden"
    FORMAT_FORBIDS = "format_forbids"
    THROW_BACK_FORBIDDEN = "throw_back_forbidden"
    MISSED_UPDATE = "missed_update"
    MASKED_ACTION = "masked_action"

    # Stored data and files.
    BAD_SYNTAX = "bad_syntax"
    TOO_LARGE = "too_large"
    TOO_DEEP = "too_deep"
    BAD_VERSION = "bad_version"
    NEWER_VERSION = "newer_version"
    WRONG_TYPE = "wrong_type"
    UNKNOWN_KEY = "unknown_key"
    MISSING_KEY = "missing_key"
    IMPOSSIBLE = "impossible"
    NO_SETUP = "no_setup"
    ILLEGAL_MOVE = "illegal_move"
    OTHER_RESULT = "other_result"


class ProblemCode:
    """The code of a reason why a hand is no valid show."""

    WRONG_COUNT = "wrong_count"
    NO_PURE_SEQUENCE = "no_pure_sequence"
    TOO_FEW_PURE_SEQUENCES = "too_few_pure_sequences"
    TOO_FEW_SEQUENCES = "too_few_sequences"
    NO_LONG_SEQUENCE = "no_long_sequence"
    TOO_MANY_JOKERS = "too_many_jokers"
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


def type_name(cls: type) -> str:
    """The word for a class in messages and stored data: ``DrawClosed`` is ``draw_closed``."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).strip("_").lower()
