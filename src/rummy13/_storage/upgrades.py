"""The steps that bring data of an earlier format version up to today's."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, TypeAlias

import attrs

from rummy13._cards.card import JOKER, Card
from rummy13._game.actions import EndMatch
from rummy13._game.game import UNSETTLED
from rummy13._game.seat import Seat
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.problems import SENTENCES, params_of
from rummy13._match.result import DealResult
from rummy13._rules.points import Points
from rummy13._rules.scoring import ScoringRules
from rummy13._rules.standings import DealScore
from rummy13._sizes import RANKS
from rummy13._storage.shapes import (
    StoredBoard,
    StoredDeal,
    StoredGame,
    StoredProblem,
    StoredRecord,
    StoredView,
)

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


def _with_params(keys: Keys) -> Keys:
    """Version 3 had only a problem's sentence, in which its numbers stand in order."""
    code, text = keys.get("code"), keys.get("message")
    if not isinstance(text, str) or not isinstance(code, str) or code not in SENTENCES:
        return _adding(params={})(keys)  # the reader names the damage
    words = {
        "cards": keys.get("group"),
        "card": text.partition(" ")[0],
        "copies": 3 if "three times" in text else 2,
        "kind": "set" if "a set" in text else "meld",
        "ace": "low" if "only lie" in text else "high_or_low",
    }
    numbers = [int(number) for number in re.findall(r"\b[0-9]{1,3}\b", text)] or [0]
    rest = chain(numbers, repeat(numbers[-1]))
    return _adding(params={n: words[n] if n in words else next(rest) for n in params_of(code)})(
        keys
    )


def _with_card_values(keys: Keys) -> Keys:
    """Version 3 did not say what each card cost. The usual values serve, if they add up."""
    values, counted = ScoringRules().values, list[str]()
    with suppress(LookupError, TypeError, ValueError):  # the reader names any damage
        jokers = [str(JOKER), *keys["wild_cards"]]
        worth = [
            values[Card.parse(card).code % RANKS] for card in keys["deadwood"] if card not in jokers
        ]
        counted = keys["deadwood"] if sum(worth) == keys["raw_points"] else []
    return _adding(counted=counted, values=list(values))(keys)


def _with_no_problems(keys: Keys) -> Keys:
    hands = keys.get("hands")
    return _adding(struck=0, problems=[[]] * len(hands) if isinstance(hands, list) else [])(keys)


def _with_first_version(keys: Keys) -> Keys:
    """Version 4 kept a mark on the ``EndMatch`` of a record that was older."""
    is_older = False
    with suppress(LookupError, TypeError, AttributeError):  # the reader names any damage
        is_older = any(move["action"].get("cashes_out") is False for move in keys["moves"])
    return _adding(first_version=3 if is_older else 4)(keys)


def _with_last_deal_id(keys: Keys) -> Keys:
    """Before version 5 a deal had no id, so each takes the number that it has."""
    standings = keys.get("standings")
    return _adding(last_deal_id=isinstance(standings, Mapping) and standings.get("deals"))(keys)


# For each version, what it changed in a stored class, beyond the fields that are marked ``since``.
# What a released entry means is never changed.
UPGRADES: dict[int, dict[type, Upgrade]] = {
    2: {
        DealScore: _with_no_side_payments,
        Arrangement: _with_wild_cards,
        Seat: _with_counts,
        StoredDeal: _adding(trail="", seed=None),
        StoredView: _adding(trail=""),
        StoredRecord: _adding(library="0.1.0", results=[]),
    },
    3: {
        Points: _adding(all_in=False),
        StoredRecord: _adding(start=None, tags=None),
        StoredDeal: _adding(closed_cut=None, closed_finish=None, is_declaring=False, voids=0),
        StoredGame: _adding(marks=None),
        StoredView: _adding(marks=None, is_declaring=False, voids=0),
    },
    4: {
        StoredGame: _with_own_moves,
        StoredView: lambda keys: _with_own_moves(_with_no_problems(keys)),
        StoredDeal: _with_no_problems,
        StoredProblem: _with_params,
        Arrangement: _with_card_values,
        StoredRecord: _adding(first_version=3),  # or an earlier one, whose rules were the same
    },
    5: {
        Points: _adding(table_stakes=False),
        EndMatch: lambda keys: {key: keys[key] for key in keys if key != "cashes_out"},
        StoredRecord: _with_first_version,
        DealResult: lambda keys: _adding(deal_id=keys.get("number"))(keys),
        StoredBoard: _with_last_deal_id,
    },
}


def needed_keys(version: int, cls: type) -> set[str]:
    """The keys that data of a version must have, even where their fields have defaults.

    A user's own class may have gained a field at any time, so there a default serves.
    """
    fields = attrs.fields(cls) if cls.__module__.startswith("rummy13.") else ()
    return {field.alias for field in fields} - _later_keys(version, cls)


def upgraded(version: int, cls: type, keys: Keys) -> Keys:
    """The keys of one object, from a version to today's. Objects inside it get their own turn."""
    unknown = _later_keys(version, cls)  # a data frame fills them with nulls
    keys = {key: value for key, value in keys.items() if value is not None or key not in unknown}
    for later, changes in UPGRADES.items():
        for base in cls.__mro__ if later > version else ():
            keys = changes[base](keys) if base in changes else keys
    return keys


@lru_cache(maxsize=256)
def _later_keys(version: int, cls: type) -> set[str]:
    return {field.alias for field in attrs.fields(cls) if field.metadata.get("since", 1) > version}
