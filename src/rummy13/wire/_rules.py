"""The rules of a table as plain data. docs/options.md says what each option means."""

import marshal
from functools import lru_cache
from typing import Any, Literal, NotRequired

import attrs
from typing_extensions import TypedDict

from rummy13._codes import type_name
from rummy13._rules import rules as _rules
from rummy13._rules.options import Replaceable
from rummy13.wire._later import LaterWord


class PackRules(TypedDict):
    decks: int
    printed_jokers: int
    wild_joker: bool
    wild_cards: Literal["rank", "opposite_colour", "rank_above", "rank_and_neighbours"] | LaterWord
    joker_cut: Literal["ace", "none"] | LaterWord
    always_wild: Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] | None


class MeldRules(TypedDict):
    hand_size: int
    sequences: int
    pure_sequences: int
    wild_in_pure: bool
    ace: Literal["high_or_low", "low", "wraps"] | LaterWord
    max_set_size: int
    tunnela: bool
    joker_tunnela: bool
    jokers_alone: Literal["sequence", "set"] | LaterWord
    dublee_show: int | None
    tunnela_show: int | None
    joker_show: int | None
    long_sequence: int
    sequence_jokers: int | None
    loose_jokers: bool


class ValueCards(TypedDict):
    copies: list[int]
    marriages: list[int]


class ScoringRules(TypedDict):
    values: list[int]
    cap: int | None
    short_of_sequences: Literal["pure_exempt", "all_count"] | LaterWord
    grouping: Literal["best", "submitted"] | LaterWord
    loser_minimum: int
    deal_show: bool
    value_cards: ValueCards | None
    no_pure_sequence: Literal["count", "cap"] | LaterWord


class PlayRules(TypedDict):
    max_players: int
    wrong_show: Literal["play_on", "ends_deal"] | LaterWord
    open_joker: Literal["allowed", "first_card_only"] | LaterWord
    throw_back: bool
    missed_turns: int
    turn_limit: int | None
    closed_joker: int | None
    first_drop: Literal["before_drawing", "first_turn"] | LaterWord
    declare: Literal["one_step", "two_steps"] | LaterWord


class Drops(TypedDict):
    first: int | None
    middle: int | None
    wrong_show: int
    forfeit: int | None
    first_forfeit: int | None
    leave: int | None


class Reentry(TypedDict):
    times: int
    offset: int
    max_total: int | None
    min_players: int


class Format(TypedDict):
    """It has the options of Points, Pool or Deals, if it is or extends one, and none of its own."""

    type: str
    """Its name: "points", "pool", "deals", or that of a format of your own."""
    drops: Drops
    deals: NotRequired[int | None]
    chips: NotRequired[int | None]
    point_value: NotRequired[int]
    open_seats: NotRequired[bool]
    min_chips: NotRequired[int | None]
    all_in: NotRequired[bool]
    limit: NotRequired[int]
    reentry: NotRequired[Reentry | None]
    tie: NotRequired[Literal["shared", "extra_deal"] | LaterWord]


class Rules(TypedDict):
    """Every option of the table."""

    pack: PackRules
    melds: MeldRules
    scoring: ScoringRules
    play: PlayRules
    format: Format


def rules_of(rules: _rules.Rules) -> Rules:
    """A fresh copy each time, since a server may change what it is given."""
    found: Rules = marshal.loads(_frozen(rules))
    return found


@lru_cache(maxsize=256)
def _frozen(rules: _rules.Rules) -> bytes:
    format = rules.format
    options = _plain(format) if isinstance(format, Replaceable) else {}
    known = {"type": type_name(type(format)), **options, "drops": _plain(format.drops)}
    parts = {name: _plain(getattr(rules, name)) for name in ("pack", "melds", "scoring", "play")}
    return marshal.dumps(parts | {"format": known})


def _plain(value: Any) -> Any:
    """An option, or a rule object less any fields of a subclass, which might be secret."""
    if isinstance(value, Replaceable):
        ours = next(cls for cls in type(value).__mro__ if cls.__module__.startswith("rummy13."))
        return {name: _plain(getattr(value, name)) for name in attrs.fields_dict(ours)}
    if isinstance(value, tuple):
        return list(value)
    return value if value is None or type(value) in (int, bool) else str(value)
