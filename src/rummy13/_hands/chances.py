"""The cards that may yet come, and a hand's chance of a show."""

from rummy13._arguments import check_number
from rummy13._cards.card import Card
from rummy13._cards.hand import Cards, Hand, sorted_codes
from rummy13._cards.wild import Wild, read_wild
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._rules.pack import Pack
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.wilds import wilds_at, wilds_by_cut
from rummy13._search import solver_for
from rummy13._sizes import MOST_DRAWS, STANDARD_HAND


def show_chance(
    hand: Cards, *, wild: Wild, draws: int, gone: Cards = (), rules: Rules = STANDARD
) -> float:
    """The exact chance of a valid show within some draws, with the best discard after each.

    The draws are from the closed deck, and a card that is thrown does not come back.

    >>> hand = "4S 5S 6S 7S 9D 10D JD 7H 7C 7D KC QC 3D"
    >>> [round(rm.show_chance(hand, wild="8S", draws=n, gone="JC JC"), 6) for n in (1, 2)]
    [0.122222, 0.239201]

    :param hand: a hand, or one card over. Then it first declares, or makes its best discard.
    :param wild: if it is the cut card, that card cannot be drawn.
    :param draws: from 0 to 4, or to 3 at a table whose hands have more than 13 cards.
    :param gone: other cards that cannot be drawn, such as the open pile. Every card that is left
        in the pack is as likely to come.
    :raises HandError: if these cards are more than the pack has.
    :raises RulesError: for more draws than that.
    """
    solver, held = solver_for(rules), Hand(hand)
    solver.distance(held, wild)  # which refuses what is no hand
    draws = check_number("draws", draws, 0, most_draws(rules))
    cut = [card] if isinstance(card := read_wild(wild), Card) else []
    left = left_in(rules.pack, held + gone + cut, "the hand, the cut and the cards that are gone")
    return solver.show_chance(held, wild, sorted_codes(left), draws)


def most_draws(rules: Rules) -> int:
    return MOST_DRAWS - (rules.melds.hand_size > STANDARD_HAND)


def left_in(pack: Pack, taken: Hand, what: str) -> Hand:
    """The pack, less some cards. The error says ``what`` they are."""
    for card in taken:
        if taken.count(card) > pack.copies(card):
            raise HandError(
                f"{what} have {taken.count(card)} of {card}, but the pack has only "
                f"{pack.copies(card)}",
                Code.TOO_MANY_COPIES,
            )
    return Hand(pack.cards) - taken


def cuts_among(cards: Hand, wild: Wild, pack: Pack) -> list[Card]:
    """Those of some cards that could have been cut to give this wild, if the table cuts one."""
    given, wilds, by_cut = read_wild(wild), wilds_at(pack, wild), wilds_by_cut(pack)
    if not pack.wild_joker:
        return []
    cuts = [
        c for c in cards if (c == given if isinstance(given, Card) else by_cut[c.code] == wilds)
    ]
    if not cuts:
        raise HandError(
            "no card that is left in the pack gives this wild when it is cut; give another, or use "
            "rules with no wild_joker",
            Code.BAD_WILD,
        )
    return cuts
