"""The steps that bring data of an earlier format version up to today's."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from rummy13._game.actions import Declare, Forfeit, Join, Leave, NextDeal, Reenter, Timeout
from rummy13._game.events import Event
from rummy13._game.phase import UNSETTLED
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._game.step import Move
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.problems import Problem
from rummy13._match.result import DealResult, SeatResult
from rummy13._match.sheet import Change
from rummy13._rules.deals import Deals
from rummy13._rules.drops import DropTable
from rummy13._rules.melds import MeldRules
from rummy13._rules.pack import Pack
from rummy13._rules.play import PlayRules
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool, Reentry
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import ScoringRules, ValueCards
from rummy13._rules.standings import DealScore, Offer, Standings
from rummy13._storage.shapes import StoredBoard, StoredDeal, StoredGame, StoredRecord, StoredView

Keys: TypeAlias = Mapping[str, Any]
Upgrade: TypeAlias = Callable[[Keys], Keys]


def _adding(**new: Any) -> Upgrade:
    """The upgrade that adds keys, with the values that say what the old version meant."""
    return lambda keys: {
        **keys,
        **{key: value for key, value in new.items() if keys.get(key) is None},
    }


def _with_wild_cards(keys: Keys) -> Keys:
    """Version 1 had only one way to be wild: the four cards of the rank."""
    rank = keys.get("wild")
    cards = [rank + suit for suit in "SHDC"] if isinstance(rank, str) and rank != "none" else []
    return _adding(wild_cards=cards)(keys)


def _with_no_side_payments(keys: Keys) -> Keys:
    points = keys.get("points")
    side = [0] * len(points) if isinstance(points, list | tuple) else []
    return _adding(side=side, chips=None)(keys)  # its scoreboard works out the chips, if it can


def _with_counts(keys: Keys) -> Keys:
    """Version 1 kept no count of a seat's turns. Its discards are the nearest thing."""
    threw, missed, status = keys.get("threw"), keys.get("missed_turns"), keys.get("status")
    if not isinstance(threw, list | tuple) or type(missed) is not int:
        return _adding(turns=0, draws=0, round=0, joined_seq=0)(keys)  # the reader names the damage
    turns = len(threw) + missed + (status in ("won", "first_drop", "middle_drop"))
    draws = max(len(threw), int(keys.get("has_drawn") is True))
    round = 0 if status in ("playing", "out") else max(1, turns)
    return _adding(turns=turns, draws=draws, round=round, joined_seq=0)(keys)


def _with_own_moves(keys: Keys) -> Keys:
    """Version 3 marked a seat's timeouts too, and its moves in earlier deals."""
    try:
        marks, table = keys["marks"], keys["deal"] if isinstance(keys["deal"], Mapping) else keys
        played = [
            seq
            if seq > marks["dealt"]
            and keys["phase"] in UNSETTLED
            and (seat["has_drawn"] or seat["status"] != "playing")
            else 0
            for seq, seat in zip(marks["played"], table["seats"], strict=True)
        ]
    except (LookupError, TypeError, ValueError):  # it has no marks, or damage that the reader names
        return keys
    return {**keys, "marks": {**marks, "played": played}}


# For each version, what it changed in each stored class. A released entry is never edited.
UPGRADES: dict[int, dict[type, Upgrade]] = {
    2: {
        Pack: _adding(wild_cards="rank", joker_cut="ace", always_wild=None),
        MeldRules: _adding(
            joker_tunnela=False,
            jokers_alone="sequence",
            dublee_show=None,
            tunnela_show=None,
            joker_show=None,
        ),
        ScoringRules: _adding(value_cards=None),
        DealScore: _with_no_side_payments,
        PlayRules: _adding(throw_back=True),
        DropTable: _adding(first_forfeit=None),
        Arrangement: _with_wild_cards,
        Seat: _with_counts,
        SeatResult: _adding(side=0, turns=0, draws=0, round=0),
        Points: _adding(open_seats=False, min_chips=None),
        Standings: _adding(
            open_seats=False, min_chips=None, sitting_out=[], chips_brought=0, chips_taken=0
        ),
        Change: _adding(chips=0),
        Event: _adding(chips=None, problems=[]),
        Setup: _adding(chips=None, starter=None, deal_seed=None),
        NextDeal: _adding(seed=None),
        StoredDeal: _adding(trail="", seed=None),
        StoredView: _adding(trail=""),
        StoredBoard: _adding(checksum=None),
        StoredRecord: _adding(library="0.1.0", results=[]),
    },
    3: {
        MeldRules: _adding(long_sequence=3, sequence_jokers=None, loose_jokers=False),
        ScoringRules: _adding(no_pure_sequence="count"),
        PlayRules: _adding(closed_joker=None, first_drop="before_drawing", declare="one_step"),
        Points: _adding(all_in=False),
        Deals: _adding(point_value=1, all_in=False),
        Leave: _adding(groups=None),
        Move: _adding(tags=None),
        StoredBoard: _adding(carried=None),
        StoredRecord: _adding(start=None, tags=None),
        DropTable: _adding(leave=None),
        Seat: _adding(saw_cut=False, lost_first_drop=False, forfeited_by_leaving=False),
        SeatResult: _adding(saw_cut=False),
        DealResult: _adding(cut_card=None, finish_card=None),
        StoredDeal: _adding(closed_cut=None, closed_finish=None, is_declaring=False, voids=0),
        StoredGame: _adding(marks=None),
        StoredView: _adding(marks=None, is_declaring=False, voids=0),
    },
    4: {StoredGame: _with_own_moves, StoredView: _with_own_moves},
}


# The keys that each class had when it was first stored, of those whose fields have defaults.
_FIRST_KEYS: dict[type, str] = {
    Rules: "pack melds scoring play format",
    Pack: "decks printed_jokers wild_joker",
    MeldRules: "hand_size sequences pure_sequences wild_in_pure ace max_set_size tunnela",
    ScoringRules: "values cap short_of_sequences grouping loser_minimum deal_show",
    ValueCards: "copies marriages",
    PlayRules: "max_players wrong_show open_joker missed_turns turn_limit",
    Points: "deals chips point_value drops",
    Pool: "limit reentry drops",
    Reentry: "times offset max_total min_players",
    Deals: "deals chips tie drops",
    DropTable: "first middle wrong_show forfeit",
    Standings: "left winners chips limit offers state",
    DealScore: "left",
    Offer: "chips",
    Problem: "group",
    Arrangement: "verdicts",
    SeatResult: "hand arrangement has_left",
    Seat: "card_count has_left has_drawn missed_turns took threw known redraw_count",
    Event: "seat card hand result",
    Setup: "stacked",
    Declare: "groups",
    Reenter: "accept",
    Timeout: "groups",
    Forfeit: "groups",
    NextDeal: "stacked",
    Join: "chips",
}


def needed_keys(cls: type) -> set[str]:
    """The keys that must be there although their fields have defaults: a missing one was lost.

    A field that no upgrade adds yet takes its default, so it never stops old data from opening.
    """
    return {*_FIRST_KEYS.get(cls, "").split(), *upgraded(1, cls, {})}


def upgraded(version: int, cls: type, keys: Keys) -> Keys:
    """The keys of one object, from a version to today's. Objects inside it get their own turn."""
    for later, changes in UPGRADES.items():
        if later > version and cls in changes:
            keys = changes[cls](keys)
    return keys
