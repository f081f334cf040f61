"""An exact, fast rules engine for 13-card Indian Rummy.

>>> import rummy13 as rm
>>> rm.score("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
25
"""

import typing as _typing

from rummy13 import presets
from rummy13._cards.card import JOKER, Card, Rank, Suit
from rummy13._cards.hand import Cards, Groups, Hand
from rummy13._cards.wild import Wild
from rummy13._core import BACKEND
from rummy13._errors import (
    HandError,
    IllegalActionError,
    ParseError,
    RecordError,
    RulesError,
    RummyError,
)
from rummy13._hands.arrangement import Arrangement, Verdict
from rummy13._hands.best import BestDiscard, best_discard, can_declare, score
from rummy13._hands.distance import distance, outs
from rummy13._hands.finding import find_melds
from rummy13._hands.judging import judge
from rummy13._hands.laying import arrange
from rummy13._hands.meld import Meld, MeldKind, classify
from rummy13._hands.problems import Problem
from rummy13._hands.sorting import sort_hand
from rummy13._hands.wild_cards import value_of, wild_cards
from rummy13._rules.deals import Deals, Tie
from rummy13._rules.drops import DropTable, Outcome
from rummy13._rules.format import Format
from rummy13._rules.melds import AceRule, JokersAlone, MeldRules
from rummy13._rules.pack import JokerCut, Pack, WildCards
from rummy13._rules.play import DeclareRule, FirstDrop, OpenJoker, PlayRules, WrongShow
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool, Reentry
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import (
    Grouping,
    NoPureSequence,
    ScoringRules,
    ShortOfSequences,
    ValueCards,
)
from rummy13._rules.standings import DealScore, Offer, Standings
from rummy13._version import __version__ as __version__

# The layers above hands are half of the time that importing takes, so they load on first use.
if _typing.TYPE_CHECKING:
    from rummy13._upper_layers import *  # noqa: F403
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'rummy13' has no attribute {name!r}")
        from rummy13 import _upper_layers

        value = globals()[name] = getattr(_upper_layers, name)
        return value

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "BACKEND",
    "JOKER",
    "AceRule",
    "Action",
    "AddChips",
    "Arrangement",
    "AutoPlay",
    "BestDiscard",
    "Card",
    "Cards",
    "DealResult",
    "DealScore",
    "Deals",
    "Declare",
    "DeclareRule",
    "Discard",
    "DrawClosed",
    "DrawOpen",
    "Drop",
    "DropTable",
    "EndMatch",
    "Entry",
    "Event",
    "EventKind",
    "FirstDrop",
    "Forfeit",
    "Format",
    "Game",
    "Grouping",
    "Groups",
    "Hand",
    "HandError",
    "History",
    "IllegalActionError",
    "Join",
    "JokerCut",
    "JokersAlone",
    "Leave",
    "Meld",
    "MeldKind",
    "MeldRules",
    "Move",
    "NextDeal",
    "NoPureSequence",
    "Offer",
    "OpenJoker",
    "Outcome",
    "Pack",
    "ParseError",
    "Phase",
    "PlayRules",
    "Points",
    "Pool",
    "Problem",
    "Rank",
    "Record",
    "RecordError",
    "Reenter",
    "Reentry",
    "Rules",
    "RulesError",
    "RummyError",
    "Scoreboard",
    "ScoringRules",
    "Seat",
    "SeatResult",
    "Seed",
    "Setup",
    "ShortOfSequences",
    "SitIn",
    "SitOut",
    "Standings",
    "Status",
    "Step",
    "SubmitGroups",
    "Suit",
    "Tie",
    "Timeout",
    "Toss",
    "ValueCards",
    "Verdict",
    "View",
    "VoidDeal",
    "Wild",
    "WildCards",
    "WrongShow",
    "add_chips",
    "amend",
    "apply",
    "arrange",
    "best_discard",
    "can_declare",
    "classify",
    "distance",
    "find_melds",
    "from_dict",
    "join",
    "judge",
    "leave",
    "legal_actions",
    "load_rules",
    "new_game",
    "new_scoreboard",
    "outs",
    "parse_action",
    "presets",
    "reenter",
    "replay",
    "replay_steps",
    "sample_game",
    "score",
    "settle",
    "sit_in",
    "sit_out",
    "sort_hand",
    "to_dict",
    "toss",
    "trim_history",
    "value_of",
    "view",
    "wild_cards",
]
