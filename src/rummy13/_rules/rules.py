"""The rules of a whole table."""

import sys
from collections.abc import Iterator
from math import ceil
from typing import Any

import attrs

from rummy13._arguments import whole_number
from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import HandError, RulesError, plural, quote
from rummy13._rules.deals import Deals
from rummy13._rules.drops import DropTable
from rummy13._rules.format import Format, has_method
from rummy13._rules.melds import AceRule, MeldRules
from rummy13._rules.options import Replaceable, contradiction, typed, with_changes
from rummy13._rules.pack import Pack, WildCards
from rummy13._rules.play import PlayRules
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.scoring import NoPureSequence, ScoringRules
from rummy13._rules.subclasses import ignored_rules
from rummy13._rules.wilds import most_jokers, wilds_by_cut
from rummy13._sizes import RANKS, SHORTEST_MELD, SUITS


def _check_format(_rules: object, _field: object, value: Any) -> None:
    if isinstance(value, type):
        fault = f"must be an instance, as in {value.__name__}(), not the class itself"
    elif not isinstance(value, Format):
        fault = (
            "must be Points, Pool, Deals, or a format of your own with drops, start and settle, "
            f"not {quote(value)}"
        )
    elif not isinstance(value.drops, DropTable):
        fault = "must have a DropTable as its drops"
    elif not attrs.has(type(value)) or not _is_hashable(value):
        fault = "must be a frozen attrs class (@attrs.frozen) that holds tuples, not lists"
    else:
        return
    raise RulesError(f"Rules.format {fault}", Code.BAD_FORMAT)


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


@attrs.frozen(kw_only=True, repr=False)
class Rules(Replaceable):
    """Everything that can differ between tables. The defaults are the standard table.

    >>> rules = rm.presets.POOL_101.replace(pack={"decks": 3}).replace_format(limit=151)
    >>> rules == rm.Rules(pack=rm.Pack(decks=3), format=rm.Pool(limit=151))
    True
    """

    pack: Pack = attrs.field(default=Pack(), validator=typed)
    """The cards."""
    melds: MeldRules = attrs.field(default=MeldRules(), validator=typed)
    """What makes a meld and a show."""
    scoring: ScoringRules = attrs.field(default=ScoringRules(), validator=typed)
    """What a hand costs."""
    play: PlayRules = attrs.field(default=PlayRules(), validator=typed)
    """How a deal is played."""
    format: Format = attrs.field(default=Points(), validator=_check_format)
    """How deals add up to a match."""

    # Stands for all that bears on one hand. A string remembers its hash, so finding the search's
    # tables by it is ten times quicker than hashing the rules on every call.
    _hand_key: str = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        self._fit_together()
        for fault in ignored_rules(self):
            raise RulesError(fault, Code.IGNORED_RULE)

    def _fit_together(self) -> None:
        for fault in _contradictions(self):
            raise contradiction(fault)
        of_hands = [attrs.asdict(part) for part in (self.pack, self.melds, self.scoring)]
        object.__setattr__(self, "_hand_key", sys.intern(repr(of_hands)))

    def replace_format(self, **changes: Any) -> "Rules":
        """A copy with some fields of the format changed, whichever it is. See ``replace``."""
        return self.replace(format=with_changes(self.format, changes))


def stored_rules(**parts: object) -> Rules:
    """Rules that were stored. They open even if a subclass in them has a rule that is ignored."""
    rules = object.__new__(Rules)
    for name, part in parts.items():
        object.__setattr__(rules, name, part)
    _check_format(rules, None, rules.format)
    rules._fit_together()
    return rules


def _contradictions(rules: Rules) -> Iterator[str]:
    """The options of one part that are at odds with those of another."""
    pack, melds = rules.pack, rules.melds
    if melds.tunnela and pack.decks < 3:
        yield "MeldRules.tunnela needs three copies of a card; set Pack.decks to 3"
    if melds.dublee_show and pack.decks == 1 and melds.dublee_show > pack.printed_jokers // 2:
        yield "MeldRules.dublee_show needs two copies of a card; raise Pack.decks"
    if melds.joker_show and melds.joker_show > (jokers := most_jokers(pack)):
        yield f"MeldRules.joker_show is more than the {jokers} jokers that the pack can have"
    if rules.scoring.value_cards and pack.wild_cards is not WildCards.RANK_AND_NEIGHBOURS:
        yield "ScoringRules.value_cards needs Pack.wild_cards to be 'rank_and_neighbours'"
    if rules.scoring.value_cards and type(rules.format) is Pool:
        yield "ScoringRules.value_cards are paid in chips, and a Pool keeps none"
    has_sides = rules.scoring.value_cards or has_method(rules.format, "side")
    if has_sides and isinstance(rules.format, Points | Deals) and rules.format.all_in:
        yield (
            "all_in does not go with side payments, from value cards or a format's side; set "
            "all_in to false, even if only min_chips has turned it on"
        )
    for name in ("sequence_jokers", "loose_jokers"):
        if getattr(melds, name) and not most_jokers(pack):
            yield f"MeldRules.{name} is about jokers, but the pack has none, printed or wild"
    if rules.scoring.no_pure_sequence is NoPureSequence.CAP and not melds.pure_sequences:
        yield "ScoringRules.no_pure_sequence is 'cap', but MeldRules.pure_sequences asks for none"
    if not _has_room_for_long_sequence(pack, melds):
        yield (
            "MeldRules.long_sequence must be pure here, and some cuts leave no run of that length "
            "without a wild card; set wild_in_pure to true"
        )
    if rules.play.closed_joker:
        if not pack.wild_joker:
            yield "PlayRules.closed_joker hides the cut card, so it needs Pack.wild_joker"
        if not melds.wild_in_pure:
            yield (
                "PlayRules.closed_joker needs MeldRules.wild_in_pure, or a seat could not know "
                "whether its sequence is pure"
            )
        if rules.play.closed_joker > melds.pure_sequences:
            yield "PlayRules.closed_joker is more than the MeldRules.pure_sequences of a show"


def _has_room_for_long_sequence(pack: Pack, melds: MeldRules) -> bool:
    """Whether every deal has a show, where wild cards spoil runs and all its melds must be pure."""
    pure, long = melds.pure_sequences, melds.long_sequence
    if (
        melds.wild_in_pure
        or long == SHORTEST_MELD
        or melds.hand_size >= pure * SHORTEST_MELD + long
    ):
        return True
    needed = long if melds.loose_jokers else max(long, ceil(melds.hand_size / pure))
    return all(_longest_natural_run(w.cards, melds.ace) >= needed for w in wilds_by_cut(pack))


def _longest_natural_run(wild: tuple[Card, ...], ace: AceRule) -> int:
    past_king = {AceRule.LOW: 0, AceRule.HIGH_OR_LOW: 1, AceRule.WRAPS: RANKS}[ace]
    suits = (CARDS[RANKS * suit : RANKS * (suit + 1)] for suit in range(SUITS))
    lines = ("".join(" " if c in wild else "x" for c in s + s[:past_king]) for s in suits)
    return max(len(run) for line in lines for run in line.split())


STANDARD = Rules()


def check_is_rules(rules: object) -> None:
    """Refuse what was passed as ``rules`` if it is something else, such as a preset's name."""
    if not isinstance(rules, Rules):
        raise RulesError(
            f"rules must be a Rules, such as presets.POOL_101, not {quote(rules)}", Code.BAD_TYPE
        )


def check_players(rules: Rules, players: object) -> int:
    """The number of players as an ``int``, if the table can seat them."""
    check_is_rules(rules)
    count = whole_number(players)
    if count is None or not 2 <= count <= rules.play.max_players:
        raise RulesError(
            f"players must be a number from 2 to {rules.play.max_players}, which is "
            f"PlayRules.max_players, not {quote(players)}",
            Code.WRONG_PLAYER_COUNT,
        )
    return count


def hand_refusal(hand: Hand, rules: Rules, extra_cards: int | None) -> HandError:
    """Say what is wrong with cards that are too many, too few, or more than the pack has."""
    size, pack = rules.melds.hand_size, rules.pack
    if extra_cards is not None and len(hand) != size + extra_cards:
        wanted = (
            f"{size + extra_cards}: a hand and the card just drawn"
            if extra_cards
            else f"a hand of {size}"
        )
        if not extra_cards and len(hand) == size + 1:
            wanted += "; discard one first"
        return HandError(
            f"got {plural(len(hand), 'card')}, but expected {wanted}", Code.WRONG_COUNT
        )
    card = next(card for card in hand if hand.count(card) > pack.copies(card))
    return HandError(
        f"the hand has {hand.count(card)} of {card}, but the pack has only {pack.copies(card)}",
        Code.TOO_MANY_COPIES,
    )
