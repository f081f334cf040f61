"""The common tables, ready to use or to vary with ``replace``.

>>> rm.presets.POOL_201.format.drops.middle
50
"""

from collections.abc import Mapping
from types import MappingProxyType

from rummy13._codes import Code
from rummy13._errors import RulesError, quote, suggest
from rummy13._rules.deals import Deals
from rummy13._rules.drops import DropTable
from rummy13._rules.melds import MeldRules
from rummy13._rules.pack import Pack
from rummy13._rules.play import PlayRules
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool, Reentry
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.scoring import ScoringRules, ValueCards

__all__ = [
    "ALL",
    "CLOSED_JOKER",
    "DEALS_2",
    "DEALS_3",
    "POINTS",
    "POINTS_TABLE",
    "POOL_101",
    "POOL_101_STRICT",
    "POOL_201",
    "PRACTICE",
    "SEVEN_CARD",
    "TEN_CARD",
    "TWENTY_ONE_CARD",
    "named",
]

POINTS = STANDARD
"""The standard table: one deal, paid for in chips."""

POINTS_TABLE = Rules(format=Points(deals=None, chips=800, open_seats=True, min_chips=80))
"""Points rummy with no end, at which people come and go. A seat needs 80 chips to be dealt in."""

POOL_101 = Rules(format=Pool(limit=101))
"""Out at 101."""

POOL_201 = Rules(format=Pool(limit=201, drops=DropTable(first=25, middle=50), reentry=Reentry()))
"""Out at 201, with drops of 25 and 50, and one re-entry."""

DEALS_2 = Rules(format=Deals(deals=2))
"""Two deals, from 160 chips."""

DEALS_3 = Rules(format=Deals(deals=3))
"""Three deals, from 240 chips."""

PRACTICE = Rules(
    pack=Pack(printed_jokers=4, wild_joker=False),
    play=PlayRules(wrong_show="ends_deal"),
    format=Points(deals=None, chips=200),
)
"""No end, 200 chips, four printed jokers and no wild one. A wrong show ends the deal."""

POOL_101_STRICT = POOL_101.replace(melds=MeldRules(wild_in_pure=False))
"""Out at 101, and a wild card spoils a pure sequence even in its own place."""

CLOSED_JOKER = Rules(play=PlayRules(closed_joker=1))
"""The cut card lies face down, and a seat sees it once it holds a pure sequence."""

SEVEN_CARD = Rules(melds=MeldRules(hand_size=7, sequences=0, pure_sequences=0))
"""Seven cards, and any melds are a show."""

TEN_CARD = Rules(
    melds=MeldRules(hand_size=10, sequences=1),
    scoring=ScoringRules(cap=60),
    format=Points(drops=DropTable(wrong_show=60)),
)
"""Ten cards and one sequence. The cap and a wrong show are 60."""

TWENTY_ONE_CARD = Rules(
    pack=Pack(decks=3, printed_jokers=3, wild_cards="rank_and_neighbours"),
    melds=MeldRules(
        hand_size=21,
        sequences=3,
        pure_sequences=3,
        tunnela=True,
        joker_tunnela=True,
        dublee_show=8,
        tunnela_show=3,
        joker_show=8,
    ),
    scoring=ScoringRules(cap=120, value_cards=ValueCards()),
    format=Points(drops=DropTable(first=30, middle=70, wrong_show=120)),
)
"""21 cards from three decks, with three pure sequences, special shows and value cards."""

ALL: Mapping[str, Rules] = MappingProxyType(
    {
        "points": POINTS,
        "pool_101": POOL_101,
        "pool_201": POOL_201,
        "deals_2": DEALS_2,
        "deals_3": DEALS_3,
        "practice": PRACTICE,
        "pool_101_strict": POOL_101_STRICT,
        "ten_card": TEN_CARD,
        "twenty_one_card": TWENTY_ONE_CARD,
        "points_table": POINTS_TABLE,
        "closed_joker": CLOSED_JOKER,
        "seven_card": SEVEN_CARD,
    }
)
"""Every preset, by the name that rule files and the command line use."""


def named(name: str) -> Rules:
    """The preset with this name, in any letter case.

    >>> rm.presets.named("Pool-101") is rm.presets.POOL_101
    True
    """
    key = name.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(name, str) else ""
    if key not in ALL:
        raise RulesError(
            f"there is no preset {quote(name)}: {suggest(key, ALL)}", Code.UNKNOWN_PRESET
        )
    return ALL[key]
