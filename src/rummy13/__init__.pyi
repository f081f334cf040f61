# The public names. Each loads when it is first used, and `X as X` marks it as exported.
from . import presets as presets
from ._cards.card import JOKER as JOKER, Card as Card, Rank as Rank, Suit as Suit
from ._cards.hand import Cards as Cards, Groups as Groups, Hand as Hand
from ._cards.meld import Meld as Meld, MeldKind as MeldKind
from ._cards.wild import Wild as Wild
from ._core import BACKEND as BACKEND
from ._errors import (
    HandError as HandError,
    IllegalActionError as IllegalActionError,
    ParseError as ParseError,
    RecordError as RecordError,
    RulesError as RulesError,
    RummyError as RummyError,
)
from ._files.loading import load_rules as load_rules
from ._game.actions import (
    Action as Action,
    AddChips as AddChips,
    Amend as Amend,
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
from ._game.dealing import Toss as Toss, toss as toss
from ._game.events import Event as Event, EventKind as EventKind
from ._game.game import Game as Game, Phase as Phase, trim_history as trim_history
from ._game.legality import legal_actions as legal_actions
from ._game.machine import apply as apply, new_game as new_game
from ._game.parsing import parse_action as parse_action
from ._game.record import Record as Record, replay as replay, replay_steps as replay_steps
from ._game.seat import Seat as Seat, Status as Status
from ._game.setup import Setup as Setup
from ._game.step import Move as Move, Step as Step
from ._game.views import View as View, view as view
from ._hands.arrangement import Arrangement as Arrangement, Verdict as Verdict
from ._hands.best import (
    BestDiscard as BestDiscard,
    arrange as arrange,
    best_discard as best_discard,
    can_declare as can_declare,
    distance as distance,
    outs as outs,
    score as score,
)
from ._hands.chances import show_chance as show_chance
from ._hands.charges import Charge as Charge, ChargeKind as ChargeKind
from ._hands.finding import classify as classify, find_melds as find_melds
from ._hands.judging import judge as judge
from ._hands.problems import Problem as Problem
from ._hands.sorting import sort_hand as sort_hand
from ._hands.wild_cards import value_of as value_of, wild_cards as wild_cards
from ._match.amending import amend as amend
from ._match.entries import Entry as Entry
from ._match.result import DealResult as DealResult, SeatResult as SeatResult
from ._match.scoreboard import History as History, Scoreboard as Scoreboard
from ._match.seating import (
    add_chips as add_chips,
    join as join,
    new_scoreboard as new_scoreboard,
    sit_in as sit_in,
    sit_out as sit_out,
)
from ._match.settling import (
    end_match as end_match,
    leave as leave,
    reenter as reenter,
    settle as settle,
)
from ._match.transfers import Transfer as Transfer, TransferReason as TransferReason
from ._rules.deals import Deals as Deals, Tie as Tie
from ._rules.drops import DropTable as DropTable, Outcome as Outcome
from ._rules.format import Format as Format
from ._rules.melds import AceRule as AceRule, JokersAlone as JokersAlone, MeldRules as MeldRules
from ._rules.pack import JokerCut as JokerCut, Pack as Pack, WildCards as WildCards
from ._rules.play import (
    DeclareRule as DeclareRule,
    FirstDrop as FirstDrop,
    OpenJoker as OpenJoker,
    PlayRules as PlayRules,
    WrongShow as WrongShow,
)
from ._rules.points import Points as Points
from ._rules.pool import Pool as Pool, Reentry as Reentry
from ._rules.rules import Rules as Rules
from ._rules.scoring import (
    Grouping as Grouping,
    NoPureSequence as NoPureSequence,
    ScoringRules as ScoringRules,
    ShortOfSequences as ShortOfSequences,
    ValueCards as ValueCards,
)
from ._rules.standings import DealScore as DealScore, Offer as Offer, Standings as Standings
from ._shuffle import Seed as Seed
from ._storage.dicts import from_dict as from_dict, to_dict as to_dict

__version__: str
