"""How many cards a hand is from a show."""

from rummy13._hands.search.keeping import Keeper
from rummy13._hands.search.walk import Search


def distance_to_show(search: Search, keeper: Keeper) -> int:
    """The fewest blanks that make the loaded hand a valid show."""
    return distance_from(search, keeper, least_blanks(search, keeper))


def least_blanks(search: Search, keeper: Keeper) -> int:
    """The slots that neither the most cards kept nor the jokers fill. 0 if that is not known."""
    naturals = ~search.wilds
    if not search.lookups.counts_kept or not keeper._list(
        search.one & naturals, search.two & naturals, search.three & naturals
    ):
        return 0
    slots = search.lookups.hand_size - search.jokers
    return max(0, slots - keeper._most_kept(slots))


def distance_from(search: Search, keeper: Keeper, blanks: int) -> int:
    """The distance, given ``least_blanks``. That is it, if so many can also make a run pure."""
    if blanks and keeper._can_be_pure(keeper.chosen, keeper.melds, blanks):
        return blanks
    while not search._shows(blanks):
        blanks += 1
    return blanks
