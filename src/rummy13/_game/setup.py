"""What decides a game before its first move, and whether a table can be set up so."""

from collections.abc import Iterable, Sequence, Set
from typing import TYPE_CHECKING, TypeAlias

import attrs
from attrs.converters import optional

from rummy13._arguments import check_number, listed
from rummy13._cards.card import Card, to_card
from rummy13._cards.hand import to_cards
from rummy13._codes import Code
from rummy13._errors import HandError, ParseError, RulesError
from rummy13._immutable import ShortRepr
from rummy13._match.seating import to_stacks, to_totals
from rummy13._rules.rules import Rules, check_players
from rummy13._secret import Secret, hide, scrub_init_traceback
from rummy13._shuffle import MixedSeed, Seed, check_seed
from rummy13._sizes import SMALLEST_CLOSED_DECK
from rummy13._version import since

Stack: TypeAlias = str | Iterable[Card | str | None]


def most_players(rules: Rules) -> int:
    """How many players the rules allow and the pack can serve."""
    spare = len(rules.pack.cards) - rules.pack.wild_joker - 1 - SMALLEST_CLOSED_DECK
    return min(rules.play.max_players, spare // rules.melds.hand_size)


def unstacked(cards: Sequence[Card], stacked: Sequence[Card | None], what: str) -> list[Card]:
    """Some cards in their own order, less those that are stacked on top of them."""
    rest = list(cards)
    for place, card in enumerate(stacked[: len(cards)], 1):
        if card is None:
            continue
        if card not in rest:
            # Stacked cards are hidden cards, so the message gives only the place.
            raise HandError(
                f"stacked card number {place} is one more copy than {what} has",
                Code.TOO_MANY_COPIES,
            )
        rest.remove(card)
    return rest


def to_stack(cards: Stack | None) -> tuple[Card | None, ...] | None:
    """The stacked cards in the order given, with ``None`` where the seed is to choose."""
    if isinstance(cards, Set):
        raise ParseError("stacked cards need an order, so give a list, not a set", Code.BAD_TYPE)
    if cards is None or isinstance(cards, str):
        return None if cards is None else to_cards(cards)
    return tuple(None if card is None else to_card(card) for card in listed(cards, "cards"))


def hidden_stack(cards: Stack | None) -> Secret[tuple[Card | None, ...] | None]:
    return hide(cards, to_stack)


def hidden_deal_seed(seed: Seed | None) -> Secret[Seed | None]:
    return hide(seed, optional(check_seed))


def _hidden_match_seed(seed: Seed) -> Secret[Seed]:
    if isinstance(seed, MixedSeed):
        raise RulesError(
            "a seed from fair.mix will be revealed, and as the match's seed it would give away "
            "every later deal; pass it as deal_seed",
            Code.BAD_SEED,
        )
    return hide(seed, check_seed)


def _hide_first_seed(seed: Seed | None, setup: "Setup") -> Secret[Seed | None]:
    hidden = hidden_deal_seed(seed)
    if hidden == setup._seed and not isinstance(seed, Secret):
        raise RulesError(
            "deal_seed is the match's seed, so revealing it would give away every deal; leave "
            "out seed, and a secret one is drawn",
            Code.BAD_SEED,
        )
    return hidden


if TYPE_CHECKING:  # mypy takes the type of a class's argument only from a plain function

    def _hidden_first_seed(seed: Seed | None) -> Secret[Seed | None]: ...

else:
    _hidden_first_seed = attrs.Converter(_hide_first_seed, takes_self=True)


@scrub_init_traceback
@attrs.frozen(kw_only=True, repr=False)
class Setup(ShortRepr):
    """All that decides a game before its first move. It holds the seed, so keep it secret."""

    rules: Rules
    players: int
    _seed: Secret[Seed] = attrs.field(converter=_hidden_match_seed)
    _stacked: Secret[tuple[Card | None, ...] | None] = attrs.field(
        default=None, converter=hidden_stack
    )
    chips: tuple[int | None, ...] | None = attrs.field(default=None, metadata=since(2))
    totals: tuple[int, ...] | None = attrs.field(default=None, metadata=since(4))
    starter: int | None = attrs.field(default=None, metadata=since(2))
    _deal_seed: Secret[Seed | None] = attrs.field(
        default=None, converter=_hidden_first_seed, metadata=since(2)
    )

    @property
    def seed(self) -> Seed:
        """The seed of the match."""
        return self._seed.reveal()

    @property
    def stacked(self) -> tuple[Card | None, ...] | None:
        """The top of the first deal's pack."""
        return self._stacked.reveal()

    @property
    def deal_seed(self) -> Seed | None:
        """The first deal's own seed."""
        return self._deal_seed.reveal()

    def __attrs_post_init__(self) -> None:
        players = check_players(self.rules, self.players)
        object.__setattr__(self, "players", players)
        if players > (most := most_players(self.rules)):
            raise RulesError(
                f"this pack seats {most} players at most, since the closed deck needs "
                f"{SMALLEST_CLOSED_DECK} cards; raise Pack.decks to seat {players}",
                Code.WRONG_PLAYER_COUNT,
            )
        unstacked(self.rules.pack.cards, self.stacked or (), "the pack")
        if self.chips is not None:
            object.__setattr__(self, "chips", to_stacks(self.chips, players))
        if self.totals is not None:
            object.__setattr__(self, "totals", to_totals(self.totals, players))
        if self.starter is not None:
            starter = check_number("starter", self.starter, 0, players - 1)
            object.__setattr__(self, "starter", starter)
            if self.chips and self.chips[starter] is None:
                raise RulesError(
                    f"the starter is seat {starter}, which is empty", Code.SEAT_IS_EMPTY
                )

    def _facts(self) -> dict[str, object]:
        return {"players": self.players}
