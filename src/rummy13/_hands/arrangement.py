"""A hand laid out in groups, with what it costs."""

from typing import Annotated, TypeAlias

import attrs

from rummy13._cards.card import Card, Rank, Suit
from rummy13._cards.hand import spell_groups
from rummy13._cards.meld import Meld
from rummy13._cards.wild import name_wilds
from rummy13._hands.charges import Charge, ChargeKind, card_charges, charged
from rummy13._hands.problems import Problem
from rummy13._immutable import Immutable
from rummy13._sizes import JOKER_CODE

ByRank: TypeAlias = Annotated[tuple[int, ...], "one for each rank, ace first"]


@attrs.frozen(slots=False)  # quicker to build
class Verdict(Immutable):
    """What :func:`judge` makes of one group, for a client to label it.

    >>> verdict = rm.judge("7S 7H 7D", wild=None).verdicts[0]
    >>> print(verdict.meld.kind, verdict.points)
    set 21
    """

    cards: tuple[Card, ...]
    """The group as it was given."""
    meld: Meld | None
    """The meld that it is, if it is one."""
    problem: Problem | None
    """Otherwise, why it is none."""
    points: int
    """What it adds to the raw points. A meld counts too, in a hand that lacks its sequences."""


@attrs.frozen(slots=False)  # quicker to build
class Arrangement(Immutable):
    """A hand laid out in groups. ``melds`` and ``deadwood`` together are exactly its cards.

    >>> best = rm.arrange("4s 5s 6s 9d JK Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    >>> print(best)
    4S 5S 6S | 9D JK JD | 7S 7H 7D | QH 3D 2C KC
    >>> best.points, best.can_declare
    (25, False)
    """

    melds: tuple[Meld, ...]
    """The groups that are exempt from the count, and any pure sequence that spares the hand the
    cap under ``no_pure_sequence``."""
    deadwood: tuple[Card, ...]
    """Every other card, sorted. In a special show they cost nothing."""
    points: int
    """What the hand costs, after the cap."""
    raw_points: int
    """What it costs before the cap."""
    problems: tuple[Problem, ...]
    """Why it is no valid show. Empty if it is one."""
    wild: Rank | None
    """The wild rank that it was scored with. At some tables, only ``wild_cards`` tells all."""
    wild_cards: tuple[Card, ...]
    """The cards that were wild, sorted."""
    _counted: tuple[Card, ...]  # the cards that no meld exempts
    _values: ByRank  # the points of each rank, as they were scored
    verdicts: tuple[Verdict, ...] = ()
    """One for each group that :func:`judge` was given, in order. :func:`arrange` gives none."""

    @property
    def can_declare(self) -> bool:
        """Whether this is a valid show. With some options, 0 points is not enough for one."""
        return not self.problems

    @property
    def charges(self) -> tuple[Charge, ...]:
        """The lines that add up to ``points``: each card that counts, and then any for the cap."""
        jokers = {JOKER_CODE, *[card.code for card in self.wild_cards]}
        by_code = card_charges(self._values)
        lines = [by_code[card.code] for card in self._counted if card.code not in jokers]
        unknown = self.raw_points - sum([line.points for line in lines])  # only in old stored data
        return (
            *[line for line in lines if line.points],
            *charged(ChargeKind.OTHER, unknown),
            *charged(ChargeKind.CAP, self.points - self.raw_points),
        )

    @property
    def groups(self) -> tuple[tuple[Card, ...], ...]:
        """The melds, then each loose card alone: ready to judge, declare or submit."""
        return (*(meld.cards for meld in self.melds), *((card,) for card in self.deadwood))

    def __str__(self) -> str:
        return spell_groups(filter(None, [*(meld.cards for meld in self.melds), self.deadwood]))

    def _repr_svg_(self) -> str:
        from rummy13._drawing.cards import Face, Pile, draw_cards

        def face(card: Card, role: Card | None = None) -> Face:
            stands_for = "" if role in (None, card) else str(role)
            return Face(str(card), card in self.wild_cards, stands_for)

        piles = [
            Pile(list(map(face, meld.cards, meld.stands_for)), meld.kind.replace("_", " "), True)
            for meld in self.melds
        ]
        if self.deadwood:
            piles.append(Pile(list(map(face, self.deadwood)), "loose", False))
        verdict = "a valid show" if self.can_declare else f"{self.points} points"
        wild = "wild rank" if len(self.wild_cards) == len(Suit) else "wild cards"
        caption = f"{verdict}, {wild} {name_wilds(self.wild_cards)}"
        return draw_cards(piles, caption if self.wild_cards else verdict)
