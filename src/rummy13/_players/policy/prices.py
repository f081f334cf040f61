"""What a seat pays for a deal, as numbers. ``_game/scoring.py`` is the first statement of this."""

from rummy13._rules.play import WrongShow
from rummy13._rules.rules import Rules
from rummy13._search.layouts import LARGEST_CAP
from rummy13._sizes import RANKS

ENDLESS = 1e30  # more than any price or score
FORBIDDEN = ENDLESS  # as the price of a drop
FREE_RANKS = 2  # imagined ranks that cost nothing, to allow for the jokers in a hand


def full_count(rules: Rules) -> int:
    """About what a hand with no melds costs."""
    usual = max(1, sum(rules.scoring.values) * rules.melds.hand_size // (RANKS + FREE_RANKS))
    return min(rules.scoring.cap or usual, usual)


class Prices:
    """The prices of one table."""

    def __init__(self, rules: Rules) -> None:
        drops, scoring = rules.format.drops, rules.scoring
        self.first_drop = FORBIDDEN if drops.first is None else drops.first
        self.middle_drop = FORBIDDEN if drops.middle is None else drops.middle
        self.wrong_show, self.full_count = drops.wrong_show, full_count(rules)
        self._minimum, self._deal_show = scoring.loser_minimum, scoring.deal_show
        self.wrong_show_stops = rules.play.wrong_show is WrongShow.ENDS_DEAL
        self._cap = scoring.cap or 0

    def of_drop(self, has_drawn: bool) -> float:
        return self.middle_drop if has_drawn else self.first_drop

    def when_caught(self, points: float, has_drawn: bool) -> float:
        price = points if points < LARGEST_CAP else self._cap
        if self._deal_show and not has_drawn:
            price //= 2
        return max(price, self._minimum)
