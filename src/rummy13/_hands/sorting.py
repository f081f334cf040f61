"""A hand laid out as a player would lay it, for a Sort button."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, groupby

from rummy13._cards.card import JOKER, Card
from rummy13._cards.hand import CardGroups, Cards, Hand, sorted_codes
from rummy13._cards.meld import Meld
from rummy13._cards.wild import Wild, Wilds
from rummy13._hands.best import arrange, best_discard
from rummy13._hands.finding import find_melds
from rummy13._rules.rules import STANDARD, Rules
from rummy13._search import solver_for


def sort_hand(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> tuple[tuple[Card, ...], ...]:
    """The groups for a Sort button: melds, then pairs that nearly make one, then the rest by suit.

    It takes a hand, or one card over. Unlike :func:`arrange`, it also lays out melds that still
    count for want of a sequence. A valid show comes out as one, with any finish card last.
    Submitting the groups of a hand costs just its :func:`score`.

    >>> for group in rm.sort_hand("7s 7h 7d 9d JK Jd 4s 5s Kc Qh 2c 3d 2h", wild="8"):
    ...     print(*group)
    7S 7H 7D
    9D JK JD
    4S 5S
    2H 2C
    QH
    3D
    KC
    """
    held, wilds = solver_for(rules).checked(hand, wild, None)
    if len(held) == rules.melds.hand_size + 1:
        choice = best_discard(held, wild=wild, rules=rules)
        best, extra = choice.arrangement, [choice.card]
    else:
        best, extra = arrange(held, wild=wild, rules=rules), []
    # The melds that are exempt stay as they are, so no layout of the rest can cost more.
    exempt = [meld.cards for meld in best.melds]
    if best.can_declare:
        return (*exempt, *_by_suit(Hand(best.deadwood), wilds), *((card,) for card in extra))
    sorter = _Sorter(Hand([*best.deadwood, *extra]), wilds, rules)
    melds, pairs = sorter.take_melds(), sorter.take_pairs()
    return (*exempt, *melds, *pairs, *_by_suit(sorter.rest, wilds))


class _Sorter:
    """Takes groups out of ``rest``, the most useful first."""

    def __init__(self, rest: Hand, wilds: Wilds, rules: Rules) -> None:
        self.rest, self.wilds, self.rules = rest, wilds, rules

    def take_melds(self) -> CardGroups:
        """As many cards as can lie in melds with no joker, and then what the jokers complete."""
        plain = Hand(card for card in self.rest if not self.wilds.is_joker(card))
        melds = list(self._packed(plain))
        self.rest -= [card for meld in melds for card in meld]
        while found := self._melds_in(self.rest, 3):
            meld = max(found, key=self._merit)
            self.rest -= meld.cards
            melds.append(self._extended(meld))
        return tuple(meld.cards for meld in melds)

    def take_pairs(self) -> CardGroups:
        """Pairs that one more card would make a meld, those with more ways to do so first."""
        plain = [card for card in self.rest if not self.wilds.is_joker(card)]
        pairs = []
        for pair in sorted(combinations(plain, 2), key=self._nearness, reverse=True):
            if self._nearness(pair) and all(self.rest.count(c) >= pair.count(c) for c in pair):
                self.rest -= pair
                is_ace_high = pair[0].suit is pair[1].suit and pair[1].code - pair[0].code > 2
                pairs.append(pair[::-1] if is_ace_high else pair)
        return tuple(pairs)

    def _packed(self, plain: Hand) -> tuple[Meld, ...]:
        melds = self._melds_in(plain, 13)

        @cache
        def most(cards: Hand) -> tuple[Meld, ...]:
            if not cards:
                return ()
            choices = [
                (meld, *most(cards - meld.cards))
                for meld in melds
                if cards[0] in meld.cards
                and all(cards.count(c) >= meld.cards.count(c) for c in meld)
            ]
            return max([*choices, most(cards[1:])], key=_coverage)

        return most(plain) if melds else ()

    def _extended(self, meld: Meld) -> Meld:
        for card in self.rest:
            if not self.wilds.is_joker(card) and (longer := self._read(*meld, card)):
                self.rest -= card
                return self._extended(longer)
        return meld

    def _merit(self, meld: Meld) -> tuple[int, bool, int]:
        plain = [card for card in meld if not self.wilds.is_joker(card)]
        points = sum(self.rules.scoring.values[card.code % 13] for card in plain)
        return len(plain), meld.is_sequence, points

    def _nearness(self, pair: tuple[Card, Card]) -> int:
        needs = self.rules.melds
        if pair[0] == pair[1]:
            return int(bool(needs.tunnela or needs.dublee_show))
        if (meld := self._read(*pair, JOKER)) is None:
            return 0
        if not meld.is_sequence:
            return 3
        return 4 if solver_for(self.rules).span(sorted_codes(pair)) == 2 else 2

    def _melds_in(self, cards: Hand, max_size: int) -> tuple[Meld, ...]:
        return find_melds(cards, wild=self.wilds.code, rules=self.rules, max_size=max_size)

    def _read(self, *cards: Card) -> Meld | None:
        return solver_for(self.rules).meld(sorted_codes(cards), self.wilds.code)


def _coverage(melds: tuple[Meld, ...]) -> tuple[int, int]:
    return sum(len(meld.cards) for meld in melds), -len(melds)


def _by_suit(cards: Hand, wilds: Wilds) -> Iterator[tuple[Card, ...]]:
    """A group for each suit, and a last one for any jokers."""

    def pile(card: Card) -> int:
        return 4 if wilds.is_joker(card) else card.code // 13

    return (tuple(group) for _, group in groupby(sorted(cards, key=pile), pile))
