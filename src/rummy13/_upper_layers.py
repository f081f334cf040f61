"""The public names of scoreboards, games and storage, which the package loads on first use."""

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
from rummy13._game.events import Event, EventKind
from rummy13._game.legality import legal_actions
from rummy13._game.machine import apply, new_game
from rummy13._game.parsing import parse_action
from rummy13._game.sampling import sample_game
from rummy13._game.setup import Setup
from rummy13._game.shuffle import Seed
from rummy13._game.state import Game
from rummy13._game.step import Move, Step
from rummy13._game.table import Phase, Seat, Status
from rummy13._game.views import View, view
from rummy13._match.entries import Entry
from rummy13._match.result import DealResult, SeatResult
from rummy13._match.scoreboard import History, Scoreboard
from rummy13._match.settling import leave, new_scoreboard, reenter, settle
from rummy13._storage.dicts import from_dict, to_dict
from rummy13._storage.files import load_rules
from rummy13._storage.record import Record, replay

__all__ = [
    "Action",
    "DealResult",
    "Declare",
    "Discard",
    "DrawClosed",
    "DrawOpen",
    "Drop",
    "Entry",
    "Event",
    "EventKind",
    "Forfeit",
    "Game",
    "History",
    "Leave",
    "Move",
    "NextDeal",
    "Phase",
    "Record",
    "Reenter",
    "Scoreboard",
    "Seat",
    "SeatResult",
    "Seed",
    "Setup",
    "Status",
    "Step",
    "SubmitGroups",
    "Timeout",
    "View",
    "apply",
    "from_dict",
    "leave",
    "legal_actions",
    "load_rules",
    "new_game",
    "new_scoreboard",
    "parse_action",
    "reenter",
    "replay",
    "sample_game",
    "settle",
    "to_dict",
    "view",
]
