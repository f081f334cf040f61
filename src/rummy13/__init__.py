"""An exact, fast rules engine for 13-card Indian Rummy.

>>> import rummy13 as rm
>>> rm.score("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
25
"""

from rummy13 import presets
from rummy13._cards.card import JOKER, Card, Rank, Suit
from rummy13._cards.hand import Cards, Groups, Hand
from rummy13._cards.wild import Wild
from rummy13._errors import (
    HandError,
    IllegalActionError,
    ParseError,
    RecordError,
    RulesError,
    RummyError,
)
from rummy13._game.actions import (
    Action,
    Declare,
    Discard,
    DrawClosed,
    DrawOpen,
    Drop,
    Forfeit,
    Leave,
    NextDeal,
    Reenter,
    SubmitGroups,
    Timeout,
)
from rummy13._game.events import Event, EventKind, Move, Step
from rummy13._game.legality import legal_actions
from rummy13._game.machine import apply, new_game
from rummy13._game.parsing import parse_action
from rummy13._game.sampling import sample_game
from rummy13._game.shuffle import Seed
from rummy13._game.state import Game, Setup
from rummy13._game.table import Phase, Seat, Status
from rummy13._game.views import View, view
from rummy13._hands.arrangement import Arrangement, Verdict
from rummy13._hands.best import BestDiscard, arrange, best_discard, can_declare, score
from rummy13._hands.distance import distance, outs
from rummy13._hands.finding import find_melds
from rummy13._hands.judging import judge
from rummy13._hands.meld import Meld, MeldKind, classify
from rummy13._hands.problems import Problem
from rummy13._hands.search.backend import BACKEND
from rummy13._match.entries import Entry
from rummy13._match.result import DealResult, SeatResult
from rummy13._match.scoreboard import History, Scoreboard
from rummy13._match.settling import leave, new_scoreboard, reenter, settle
from rummy13._rules.deals import Deals, Tie
from rummy13._rules.drops import DropTable, Outcome
from rummy13._rules.format import DealScore, Format, Offer, Standings
from rummy13._rules.melds import AceRule, MeldRules
from rummy13._rules.pack import Pack
from rummy13._rules.play import OpenJoker, PlayRules, WrongShow
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool, Reentry
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import Grouping, ScoringRules, ShortOfSequences
from rummy13._storage.dicts import from_dict, to_dict
from rummy13._storage.files import load_rules
from rummy13._storage.record import Record, replay

__version__ = "0.1.0"

__all__ = [
    "BACKEND",
    "JOKER",
    "AceRule",
    "Action",
    "Arrangement",
    "BestDiscard",
    "Card",
    "Cards",
    "DealResult",
    "DealScore",
    "Deals",
    "Declare",
    "Discard",
    "DrawClosed",
    "DrawOpen",
    "Drop",
    "DropTable",
    "Entry",
    "Event",
    "EventKind",
    "Forfeit",
    "Format",
    "Game",
    "Grouping",
    "Groups",
    "Hand",
    "HandError",
    "History",
    "IllegalActionError",
    "Leave",
    "Meld",
    "MeldKind",
    "MeldRules",
    "Move",
    "NextDeal",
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
    "Standings",
    "Status",
    "Step",
    "SubmitGroups",
    "Suit",
    "Tie",
    "Timeout",
    "Verdict",
    "View",
    "Wild",
    "WrongShow",
    "apply",
    "arrange",
    "best_discard",
    "can_declare",
    "classify",
    "distance",
    "find_melds",
    "from_dict",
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
    "sample_game",
    "score",
    "settle",
    "to_dict",
    "view",
]
