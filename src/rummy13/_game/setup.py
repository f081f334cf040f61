"""What decides a game before its first move, and whether a table can be set up so."""

from collections.abc import Sequence

import attrs
from attrs.converters import optional

from rummy13._arguments import check_number
from rummy13._cards.card import Card
from rummy13._codes import Code
from rummy13._errors import HandError, RulesError
from rummy13._game.actions import to_stack
from rummy13._immutable import Immutable
from rummy13._match.seating import to_stacks
from rummy13._rules.pack import Pack
from rummy13._rules.rules import Rules, check_players
from rummy13._shuffle import Seed, check_seed
from rummy13._sizes import SMALLEST_CLOSED_DECK


def most_players(rules: Rules) -> int:
    """How many players the rules allow and the pack can serve."""
    spare = len(rules.pack.cards) - rules.pack.wild_joker - 1 - SMALLEST_CLOSED_DECK
    return min(rules.play.max_players, spare // rules.melds.hand_size)


def unstacked(pack: Pack, stacked: Sequence[Card | None]) -> list[Card]:
    """The pack in its own order, less the stacked cards."""
    rest = list(pack.cards)
    if len(stacked) > len(rest):
        raise HandError(f"more than the pack's {len(rest)} cards are stacked", Code.TOO_MANY_COPIES)
    for place, card in enumerate(stacked, 1):
        if card is None:
            continue
        if card not in rest:
            # Stacked cards are hidden cards, so the message gives only the place.
            raise HandError(
                f"stacked card number {place} is one more copy than the pack has",
                Code.TOO_MANY_COPIES,
            )
        rest.remove(card)
    return rest


@attrs.frozen(kw_only=True, repr=False)
class Setup(Immutable):
    """All that decides a game before its first move. It holds the seed, so keep it secret."""

    rules: Rules
    players: int
    seed: Seed = attrs.field(converter=check_seed)
    stacked: tuple[Card | None, ...] | None = attrs.field(default=None, converter=to_stack)
    chips: tuple[int | None, ...] | None = None
    starter: int | None = None
    deal_seed: Seed | None = attrs.field(default=None, converter=optional(check_seed))

    def __attrs_post_init__(self) -> None:
        players = check_players(self.rules, self.players)
        object.__setattr__(self, "players", players)
        if players > (most := most_players(self.rules)):
            raise RulesError(
                f"this pack seats {most} players at most, since the closed deck needs "
                f"{SMALLEST_CLOSED_DECK} cards; raise Pack.decks to seat {players}",
                Code.WRONG_PLAYER_COUNT,
            )
        unstacked(self.rules.pack, self.stacked or ())
        if self.chips is not None:
            object.__setattr__(self, "chips", to_stacks(self.chips, players))
        if self.starter is not None:
            starter = check_number("starter", self.starter, 0, players - 1)
            object.__setattr__(self, "starter", starter)
            if self.chips and self.chips[starter] is None:
                raise RulesError(
                    f"the starter is seat {starter}, which is empty", Code.SEAT_IS_EMPTY
                )

    def __repr__(self) -> str:
        return f"<Setup players={self.players}>"
