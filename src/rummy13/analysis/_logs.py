"""Play a log through the engine, though its writer did not see every card.

Before each move, the cards whose places the log has not told are laid out afresh, so that the move
can be made. No figure that depends on that layout is kept.
"""

import os
from collections.abc import Iterable
from itertools import chain, takewhile

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import NO_CARDS, Hand
from rummy13._codes import Code
from rummy13._errors import RecordError, RummyError, blaming, plural, quote
from rummy13._files.text import read_text
from rummy13._game.actions import Action, Declare, Discard, DrawClosed, DrawOpen, Drop, SubmitGroups
from rummy13._game.draft import Draft, changed
from rummy13._game.ending import stop_play
from rummy13._game.game import IN_PLAY, Game, Phase
from rummy13._game.machine import all_seated, apply, first_game
from rummy13._game.seat import Status
from rummy13._game.setup import Setup
from rummy13._game.step import Move
from rummy13._game.tags import to_tags
from rummy13._hands.best import arrange
from rummy13._hands.chances import left_in
from rummy13._match.ledger import put
from rummy13._rules.rules import STANDARD, Rules, check_is_rules
from rummy13._secret import Secret
from rummy13.analysis._log_rows import (
    SETTING_UP,
    Entry,
    Log,
    entries_in_rows,
    entries_in_text,
)
from rummy13.analysis._report import Review
from rummy13.analysis._reviewing import reviewed

_MOST_MEGABYTES = 8
_THROWING = "discard", "declare", "wrong_show"
_COUNTS = {"draw": (0, 1), "take": (0, 1), "drop": (0,)}  # of cards; any other move has one


def review_log(log: Log, *, rules: Rules = STANDARD) -> Review:
    """Review one deal from a table of its moves, in which unseen cards are left empty.

    >>> from rummy13 import analysis
    >>> rows = [
    ...     ("me", "hand", "AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH 2C"),
    ...     ("rival", "hand", ""),
    ...     ("", "cut", "8S"),
    ...     ("", "open", "KD"),
    ...     ("me", "drop", ""),
    ... ]
    >>> found = analysis.review_log(rows)
    >>> found.rows[0]["best"], found.seats[0].luck
    ('draw_open', None)

    :param log: the path of a CSV or TSV file of up to 8 MB, or its rows, as mappings or lists.
        :doc:`analysis` describes the columns.
    :raises ~rummy13.RecordError: with its line, for a row that is unreadable or impossible.
    """
    check_is_rules(rules)
    if not isinstance(log, str | os.PathLike):
        return _review(entries_in_rows(log), rules)
    with blaming(os.fsdecode(log)):
        if "\n" in os.fsdecode(log) or "\0" in os.fsdecode(log):
            raise RecordError("this is no path; give a file, or a list of rows", Code.BAD_TYPE)
        return review_text(read_text(log, _MOST_MEGABYTES), rules)


def review_text(text: str, rules: Rules) -> Review:
    return _review(entries_in_text(text), rules)


def _review(rows: Iterable[Entry], rules: Rules) -> Review:
    entries = list(rows)
    first = list(takewhile(lambda entry: entry.word in SETTING_UP, entries))
    table, moves, played = _Table(first, rules), entries[len(first) :], []
    start = table.game
    for entry in moves:
        with blaming(entry.place):
            played.append(table.play(entry, is_last=entry is moves[-1]))
    unseen = {e.player for e in entries if e.word in ("hand", "draw") and not e.cards}
    names = to_tags({f"seat_{seat}": name for seat, name in enumerate(table.names)})
    return reviewed(start, played, names, frozenset(map(table.names.index, unseen)))


class _Table:
    """A game, and the cards of each hand that the log has told of."""

    def __init__(self, first: list[Entry], rules: Rules) -> None:
        self.names, self._told, on_table = list[str](), list[Hand](), dict[str, Card]()
        for entry in first:
            with blaming(entry.place):
                if entry.player in self.names if entry.word == "hand" else entry.word in on_table:
                    what = f"a hand for {quote(entry.player)}" if entry.word == "hand" else "that"
                    raise RummyError(f"an earlier row has given {what}", Code.IMPOSSIBLE)
                if entry.word == "hand":
                    _check_count(entry, 0, rules.melds.hand_size)
                    self.names.append(entry.player)
                    self._told.append(Hand(entry.cards))
                elif entry.word == "open" or rules.pack.wild_joker:
                    on_table[entry.word] = _check_count(entry, 1)[0]
                elif entry.cards:
                    raise RummyError("these rules cut no card", Code.NO_WILD_JOKER)
                cards = Hand(chain(on_table.values(), *self._told))
                left_in(rules.pack, cards, "the rows so far")
        wanted = ["cut"] * rules.pack.wild_joker + ["open"]
        if lacking := [word for word in wanted if word not in on_table]:
            raise RecordError(f"the log has no {lacking[0]} row before its moves", Code.MISSING_KEY)
        if len(self.names) < 2:
            raise RecordError(
                "the log needs a hand row for each player, with no cards if they were not seen",
                Code.MISSING_KEY,
            )
        hands = chain(*(hand or [None] * rules.melds.hand_size for hand in self._told))
        stacked = [*hands, *map(on_table.get, wanted)]
        setup = Setup(rules=rules, players=len(self.names), seed=0, stacked=stacked)
        self.game = first_game(all_seated(setup))
        self._reshuffled = NO_CARDS  # those of the last reshuffle that no told draw has taken

    def play(self, entry: Entry, *, is_last: bool) -> tuple[Game, Move, Game]:
        """The game as it was laid out for a move, the move, and the game after it."""
        seat, deal = self._mover(entry), self.game._deal
        if (entry.word in _THROWING) != (self.game.phase is Phase.DISCARD):
            words = "draw, take or drop" if entry.word in _THROWING else "discard or declare"
            raise RummyError(f"{quote(entry.player)} must {words} now", Code.WRONG_PHASE)
        told = self._told[seat] + [card for card in entry.cards if card not in self._told[seat]]
        is_unseen = entry.word == "declare" and len(told) < deal.seats[seat].card_count
        is_taken_as_valid = is_unseen and is_last  # and then its finish card is of no account
        _check_count(entry, *_COUNTS.get(entry.word, (0, 1) if is_taken_as_valid else (1,)))
        before = self._laid_out(seat, entry)
        action = _action(entry, before._hidden.hands[seat], is_unseen and not is_last)
        game = (
            _taken_as_valid(before, seat) if is_taken_as_valid else apply(before, seat, action).game
        )
        while game.phase is Phase.SUBMIT:
            hand, cut = game._hidden.hands[game.to_act[0]], game._hidden.closed_cut
            best = arrange(hand, wild=cut or game._deal.cut_card, rules=game.rules)
            game = apply(game, game.to_act[0], SubmitGroups(best.groups)).game
        if game._deal.reshuffles > deal.reshuffles:
            self._reshuffled = game._deal.reshuffled
        self.game = game
        return before, Move(seat, action, tags=entry.tags), game

    def _mover(self, entry: Entry) -> int:
        if entry.word in SETTING_UP or self.game.phase not in IN_PLAY:
            raise RummyError(
                f"the deal {'has begun' if self.game.phase in IN_PLAY else 'is over'}; a log is of "
                "one deal, with its hands and its first cards at the top",
                Code.ILLEGAL_MOVE,
            )
        if entry.player not in self.names:
            raise RummyError(f"{quote(entry.player)} has no hand row", Code.UNKNOWN_SEAT)
        if entry.player != (mover := self.names[self.game._deal.turn]):
            raise RummyError(
                f"it is the move of {quote(mover)}, not of {quote(entry.player)}",
                Code.NOT_YOUR_TURN,
            )
        return self.game._deal.turn

    def _laid_out(self, seat: int, entry: Entry) -> Game:
        """Take in the card that a move tells of, and give a game that has it in its place."""
        game, deal, hidden = self.game, self.game._deal, self.game._hidden
        card, told = Hand(entry.cards), list(self._told)
        on_table = filter(None, [hidden.closed_cut, deal.cut_card, *deal.open_pile])
        loose = Hand(game.rules.pack.cards) - chain(on_table, *told)
        top = NO_CARDS
        if entry.word == "take":
            if card and card[0] != deal.open_pile[-1]:
                raise RummyError(
                    f"the open card is {deal.open_pile[-1]}, not {card}", Code.ILLEGAL_MOVE
                )
            self._told[seat] += deal.open_pile[-1]
        elif entry.word == "draw" and card:
            if card[0] not in loose or (deal.reshuffles and card[0] not in self._reshuffled):
                raise RummyError(f"the closed deck cannot have had {card}", Code.ILLEGAL_MOVE)
            top, loose = card, loose - card
            self._told[seat] += card
            self._reshuffled -= card if deal.reshuffles else NO_CARDS
        elif card:
            if card[0] not in told[seat]:
                is_whole = len(told[seat]) == deal.seats[seat].card_count
                if is_whole or card[0] not in loose:
                    why = "the log gives all their cards" if is_whole else "every copy is elsewhere"
                    raise RummyError(
                        f"{quote(entry.player)} cannot have held {card}: {why}", Code.CARD_NOT_HELD
                    )
                told[seat], loose = told[seat] + card, loose - card
            self._told[seat] = told[seat] - card
        rest = iter(loose)
        hands = [
            hand + [next(rest) for _ in range(player.card_count - len(hand))]
            for hand, player in zip(told, deal.seats, strict=True)
        ]
        hidden = changed(hidden, hands=tuple(hands), closed=(*top, *rest))
        seats = [  # made-up cards earn no sight of a closed joker
            changed(player, saw_cut=player.saw_cut and len(hand) == player.card_count)
            for hand, player in zip(told, deal.seats, strict=True)
        ]
        return attrs.evolve(game, deal=changed(deal, seats=tuple(seats)), secrets=Secret(hidden))


def _action(entry: Entry, hand: Hand, is_wrong: bool) -> Action:
    """A show that is known to be wrong leaves its cards ungrouped, lest they be a valid one."""
    if entry.word not in _THROWING:
        return {"draw": DrawClosed, "take": DrawOpen, "drop": Drop}[entry.word]()
    card = (entry.cards or hand)[0]
    if entry.word == "discard":
        return Discard(card)
    is_wrong |= entry.word == "wrong_show"
    return Declare(card, [[each] for each in hand - card] if is_wrong else None)


def _taken_as_valid(game: Game, seat: int) -> Game:
    """The game after a show that cannot be judged, since the log lacks its cards."""
    draft, hands = Draft(game), game._hidden.hands
    draft.hidden = changed(draft.hidden, hands=put(hands, seat, hands[seat][1:]))
    draft.set_status(seat, Status.WON)
    stop_play(draft)
    return draft.step(seat, Declare(hands[seat][0])).game


def _check_count(entry: Entry, *counts: int) -> tuple[Card, ...]:
    if len(entry.cards) not in counts:
        raise RummyError(
            f"{entry.word} takes {plural(max(counts), 'card')}, not {len(entry.cards)}",
            Code.WRONG_COUNT,
        )
    return entry.cards
