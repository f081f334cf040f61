"""What a scorekeeper writes down for a deal, checked against the match."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any, SupportsIndex, TypeAlias

import attrs

from rummy13._arguments import (
    LARGEST,
    check_flag,
    check_seat,
    in_order,
    is_missing,
    unique,
    whole_number,
)
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, quote, suggest
from rummy13._match.ledger import put
from rummy13._match.result import DealResult, sides_of
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.drops import Outcome, penalty_for
from rummy13._rules.format import has_method
from rummy13._rules.play import PlayRules, WrongShow
from rummy13._rules.standings import DealScore

Entry: TypeAlias = SupportsIndex | float | str | None

_FIRST_FORFEIT, _LEAVE = "first_forfeit", "leave"
_WORDS = {str(outcome): outcome for outcome in Outcome if outcome is not Outcome.SCORED}
_WORDS[_FIRST_FORFEIT] = _WORDS[_LEAVE] = Outcome.FORFEIT
_SYNONYMS = {
    "win": "won",
    "winner": "won",
    "forfeited": "forfeit",
    "left": _LEAVE,
    "-": "",
    "out": "",
}
_FULL_COUNT = "full_count"


def read_deal(
    board: Scoreboard,
    deal: Iterable[Entry] | Mapping[int, Entry] | DealResult,
    no_winner: bool,
    side: Iterable[Entry] | None,
    wrong: DealScore | None = None,
) -> DealScore:
    """The line of the score sheet for some entries, or for the result of a played deal.

    If it corrects a ``wrong`` one, a mapping may name just the seats that change.
    """
    check_flag("no_winner", no_winner, IllegalActionError, Code.BAD_ENTRY)
    is_played = isinstance(deal, DealResult)
    if isinstance(deal, DealResult):
        score = _read_result(board, deal)
    elif wrong and isinstance(deal, Mapping):
        score = _read_entries(board, by_seat(deal, board.players), wrong)
        no_winner |= wrong.winner is None and score.winner is None
    else:
        score = _read_entries(board, _for_every_seat(board, deal))
    if wrong:
        quit = tuple(sorted({*wrong._quit, *score._quit}))
        score = attrs.evolve(
            score, deal_id=wrong.deal_id, quit=quit, chips_added=wrong._chips_added
        )
    score = attrs.evolve(score, left=tuple(sorted({*score.left, *score._quit})))
    if score.left == board.active and not board.standings.open_seats:
        raise bad_entry("every seat leaves the match in this deal, but one must stay")
    if side is not None:
        if is_played:
            raise bad_entry("a played deal has its own side payments; leave out side")
        score = _with_side(board, score, side)
    if no_winner and score.winner is not None:
        raise bad_entry(f"seat {score.winner} won the deal, but no_winner says that nobody did")
    if score.winner is None and not (no_winner or is_played):
        return _with_winner_found(board.rules.play, score)
    return score


def bad_entry(message: str) -> IllegalActionError:
    return IllegalActionError(message, Code.BAD_ENTRY)


def by_seat(changes: Mapping[Any, Entry], players: int) -> dict[int, Entry]:
    """Entries for some seats, whose numbers may be text, as JSON's keys are."""
    named = islice(changes.items(), players + 1)
    pairs = [(check_seat(tidied(seat), players), entry) for seat, entry in named]
    return dict(sorted(unique(pairs, bad_entry).items()))


def _with_winner_found(play: PlayRules, deal: DealScore) -> DealScore:
    """A row with no ``won``, if the table's rules say who won it, or that nobody did."""
    ends_on_wrong_show = play.wrong_show is WrongShow.ENDS_DEAL
    if ends_on_wrong_show and Outcome.WRONG_SHOW in deal.outcomes:
        return deal
    cells = enumerate(zip(deal.outcomes, deal.points, strict=True))
    zeros = [seat for seat, cell in cells if cell == (Outcome.SCORED, 0)]
    if len(zeros) != 1:
        cause = f"{len(zeros)} seats have 0" if zeros else "none has 0"
    elif ends_on_wrong_show or play.turn_limit is not None:
        cause = "at this table a deal can end with no winner"
    else:
        return attrs.evolve(deal, outcomes=put(deal.outcomes, zeros[0], Outcome.WON))
    raise IllegalActionError(
        f"no seat is entered as 'won', and {cause}; enter 'won' for the winner, or pass "
        "no_winner=True",
        Code.DOUBTFUL_WINNER,
    )


def _read_result(board: Scoreboard, deal: DealResult) -> DealScore:
    """A played deal's points stand. Unless a format priced them, they must be this table's."""
    format, is_priced = board.rules.format, has_method(board.rules.format, "price")
    entries: list[Entry] = []
    for seat in deal.seats:
        if seat is None:
            entries.append(None)
        elif seat.outcome is Outcome.SCORED:
            entries.append(seat.points)
        elif (
            seat.outcome is Outcome.FORFEIT and seat.has_left and seat.points == format.drops.leave
        ):
            entries.append(_LEAVE)
        elif seat.outcome is Outcome.FORFEIT and seat.points == format.drops.first_forfeit:
            entries.append(_FIRST_FORFEIT)
        else:
            entries.append(seat.outcome)
    score = _read_entries(board, _for_every_seat(board, entries))
    if score.points != deal.points and not is_priced:
        raise bad_entry(
            "the deal's penalties are not this scoreboard's; was it played under other rules?"
        )
    added = tuple(seat._chips_added if seat else 0 for seat in deal.seats)
    quit = tuple(number for number, seat in enumerate(deal.seats) if seat and seat.has_left)
    score = attrs.evolve(
        score, points=deal.points, quit=quit, chips_added=added if any(added) else ()
    )
    return _with_side(board, score, sides_of(deal))


def _with_side(board: Scoreboard, deal: DealScore, side: Iterable[Entry]) -> DealScore:
    def refusal(what: str) -> IllegalActionError:
        return bad_entry(f"side payments {what}")

    gains = []
    cells = in_order(
        side, board.players, lambda given: refusal(f"need a number for each seat, not {given}")
    )
    for cell, outcome in zip(map(tidied, cells), deal.outcomes, strict=True):
        gain = 0 if cell is None else whole_number(cell)
        if gain is None or abs(gain) > LARGEST**2:
            raise refusal(f"must be whole numbers, not {quote(cell)}")
        if gain and outcome is None:
            raise refusal("must be 0 or None for a seat that is out")
        gains.append(gain)
    if sum(gains):
        raise refusal(
            f"must sum to zero, not {quote(sum(gains))}; give each seat's net gain or loss"
        )
    if any(gains) and board.chips is None:
        raise refusal("are made in chips, and this format keeps none")
    if any(gains) and board.standings.all_in:
        raise refusal("do not go with all_in; set that to false")
    return attrs.evolve(deal, side=tuple(gains))


def _for_every_seat(board: Scoreboard, entries: Iterable[Entry]) -> dict[int, Entry]:
    def miscount(given: str) -> IllegalActionError:
        return IllegalActionError(
            f"a deal needs a list of {board.players} entries, one for each seat in order and None "
            f"for a seat that is out, not {given}",
            Code.WRONG_ENTRY_COUNT,
        )

    return dict(enumerate(in_order(entries, board.players, miscount)))


def _read_entries(
    board: Scoreboard, entries: dict[int, Entry], others: DealScore | None = None
) -> DealScore:
    """The line of the score sheet. A seat with no entry is as it is in ``others``."""
    read = [
        (others.outcomes[seat], others.points[seat])
        if others and seat not in entries
        else _read_entry(board, seat, entries[seat])
        for seat in range(board.players)
    ]
    outcomes = tuple(outcome for outcome, _ in read)
    winners = [str(seat) for seat, outcome in enumerate(outcomes) if outcome is Outcome.WON]
    if len(winners) > 1:
        raise IllegalActionError(
            f"seats {' and '.join(winners)} are entered as 'won', but a deal has one winner at "
            "most; enter 0 for a loser with no points",
            Code.SEVERAL_WINNERS,
        )
    left = {seat for seat, entry in entries.items() if _split(tidied(entry))[1] == _LEAVE}
    left |= set(others.left if others else ()) - entries.keys()
    paid = tuple(points for _, points in read)
    return DealScore(outcomes=outcomes, points=paid, left=tuple(sorted(left)))


def _read_entry(board: Scoreboard, seat: int, cell: Entry) -> tuple[Outcome | None, int]:
    entry = tidied(cell)
    if seat not in board.active:
        if entry is not None:
            raise IllegalActionError(
                f"seat {seat} is not dealt in, so its entry must be None", Code.SEAT_IS_OUT
            )
        return None, 0
    if entry is None:
        raise IllegalActionError(
            f"seat {seat} is in the match, so it needs an entry", Code.MISSING_ENTRY
        )
    if isinstance(entry, str):
        return _read_word(board, seat, entry)
    points, cap = whole_number(entry), board.rules.scoring.cap
    if points is None or not 0 <= points <= LARGEST:
        raise bad_entry(
            f"seat {seat}'s points must be a whole number of 0 or more, not {quote(entry)}"
        )
    if cap is not None and points > cap and not has_method(board.rules.format, "price"):
        raise IllegalActionError(
            f"seat {seat} is entered with {quote(points)} points, but the cap is {cap}",
            Code.ABOVE_CAP,
        )
    return Outcome.SCORED, points


def tidied(cell: object) -> object:
    """A cell of a spreadsheet as a plain number, a word in snake case, or ``None``."""
    if type(cell) is int or (type(cell) in (str, Outcome) and cell in _WORDS):
        return cell
    if isinstance(cell, str):
        text = "_".join(re.split(r"[\s_]+|(?<=[a-z])-(?=[a-z])", cell.strip().lower()))
        # One or two zeros after the point are a decimal. Three could be a thousand.
        number = re.fullmatch(r"([-+]?[0-9]{1,40})(?:[.,]00?)?", text)
        return int(number[1]) if number else _SYNONYMS.get(text, text) or None
    if is_missing(cell):
        return None
    if isinstance(cell, Real | Decimal) and not isinstance(cell, Integral):
        with suppress(ValueError, ArithmeticError):
            return int(cell) if abs(float(cell)) < 2**53 and int(cell) == cell else cell  # type: ignore[arg-type, call-overload, unused-ignore]
    return cell


def _split(entry: object) -> tuple[str | None, str]:
    """The price and the word in a tidied entry that is text."""
    found = isinstance(entry, str) and re.fullmatch("(?:([0-9]{1,40})_)?(.*)", entry, re.DOTALL)
    return (found[1], found[2]) if found else (None, "")


def _read_word(board: Scoreboard, seat: int, entry: str) -> tuple[Outcome, int]:
    """A word, which may follow its price, as on a printed score sheet: ``20 first drop``."""
    price, word = _split(entry)
    refusal = f"seat {seat} cannot score {quote(entry)}: "
    if word == _FULL_COUNT:
        outcome, points = Outcome.SCORED, board.rules.scoring.cap
        if points is None:
            raise bad_entry(refusal + "this table has no cap; give the points")
    elif word in _WORDS:
        outcome = _WORDS[word]
        points = penalty_for(
            board.rules.format.drops,
            outcome,
            has_drawn=word != _FIRST_FORFEIT,
            by_leaving=word == _LEAVE,
        )
        if points is None:
            raise IllegalActionError(
                f"seat {seat} is entered with a {word.replace('_', ' ')}, which this table forbids",
                Code.DROP_FORBIDDEN,
            )
    else:
        advice = (
            "write first_drop or middle_drop"
            if word in ("drop", "dropped")
            else suggest(word, [*_WORDS, _FULL_COUNT])
        )
        raise bad_entry(refusal + advice)
    if price is not None and int(price) != points:
        format = board.rules.format
        is_priced = has_method(format, "price") and word not in ("won", _FULL_COUNT)
        # A score sheet prints every kind of forfeit alike.
        others = (format.drops.first_forfeit, format.drops.leave) if word == "forfeit" else ()
        if is_priced or int(price) in others:
            return outcome, int(price)
        raise bad_entry(refusal + f"at this table that costs {points}")
    return outcome, points
