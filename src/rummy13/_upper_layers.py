"""The public names of scoreboards, games and storage, which the package loads on first use.

``X as X`` tells a type checker that a name is passed on.
"""

from rummy13._files.loading import load_rules as load_rules
from rummy13._game.actions import (
    Action as Action,
    AddChips as AddChips,
    AutoPlay as AutoPlay,
    Declare as Declare,
    Discard as Discard,
    DrawClosed as DrawClosed,
    DrawOpen as DrawOpen,
    Drop as Drop,
    EndMatch as EndMatch,
    Forfeit as Forfeit,
    Join as Join,
    Leave as Leave,
    NextDeal as NextDeal,
    Reenter as Reenter,
    SitIn as SitIn,
    SitOut as SitOut,
    SubmitGroups as SubmitGroups,
    Timeout as Timeout,
    VoidDeal as VoidDeal,
)
from rummy13._game.events import Event as Event, EventKind as EventKind
from rummy13._game.game import Game as Game
from rummy13._game.legality import legal_actions as legal_actions
from rummy13._game.machine import apply as apply, new_game as new_game
from rummy13._game.parsing import parse_action as parse_action
from rummy13._game.phase import Phase as Phase
from rummy13._game.record import Record as Record, replay as replay, replay_steps as replay_steps
from rummy13._game.sampling import sample_game as sample_game
from rummy13._game.seat import Seat as Seat, Status as Status
from rummy13._game.setup import Setup as Setup
from rummy13._game.step import Move as Move, Step as Step
from rummy13._game.toss import Toss as Toss, toss as toss
from rummy13._game.trimming import trim_history as trim_history
from rummy13._game.views import View as View, view as view
from rummy13._match.amending import amend as amend
from rummy13._match.entries import Entry as Entry
from rummy13._match.result import DealResult as DealResult, SeatResult as SeatResult
from rummy13._match.scoreboard import History as History, Scoreboard as Scoreboard
from rummy13._match.seating import (
    add_chips as add_chips,
    join as join,
    sit_in as sit_in,
    sit_out as sit_out,
)
from rummy13._match.settling import (
    leave as leave,
    new_scoreboard as new_scoreboard,
    reenter as reenter,
    settle as settle,
)
from rummy13._shuffle import Seed as Seed
from rummy13._storage.dicts import from_dict as from_dict, to_dict as to_dict
