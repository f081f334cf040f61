"""The rules of a turn. Each function takes a move that has been found legal."""

import attrs

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import NO_CARDS, CardGroups, Hand
from rummy13._game.dealing import earns_cut, seat_after, shuffler, stacked_on
from rummy13._game.draft import Draft, changed
from rummy13._game.ending import stop_play
from rummy13._game.events import EventKind
from rummy13._game.game import LONGEST_TRAIL, Deal, Phase
from rummy13._game.seat import Status
from rummy13._hands.best import as_shown, still_held
from rummy13._match.ledger import put
from rummy13._rules.play import FirstDrop, WrongShow
from rummy13._sizes import REMEMBERED_CARDS

# Python 3.11 is slow to find an enum's member, and every turn needs these.
_DRAW, _DISCARD, _PLAYING = Phase.DRAW, Phase.DISCARD, Status.PLAYING
_DREW_CLOSED, _DREW_OPEN = EventKind.DREW_CLOSED, EventKind.DREW_OPEN
_DISCARDED, _TURN = EventKind.DISCARDED, EventKind.TURN
_FROM_CLOSED, _THROWN = [f"{seat}c " for seat in range(10)], [f"{card} " for card in CARDS]


def draw_closed(draft: Draft, seat: int) -> None:
    deal, hidden = draft.deal, draft.hidden
    card, player = hidden.closed[0], deal.seats[seat]
    hidden = changed(
        hidden, closed=hidden.closed[1:], drawn=card, hands=_given(hidden.hands, seat, card)
    )
    player = changed(
        player, has_drawn=True, draws=player.draws + 1, card_count=player.card_count + 1
    )
    if deal.reshuffles:
        hidden = changed(hidden, redrawn=_given(hidden.redrawn, seat, card))
        player = changed(player, redraw_count=player.redraw_count + 1)
    draft.hidden = hidden
    draft.deal = changed(
        deal,
        closed_size=len(hidden.closed),
        seats=put(deal.seats, seat, player),
        trail=_noted(deal, _FROM_CLOSED[seat]),
    )
    draft.tell(_DREW_CLOSED, seat)
    _after_draw(draft, seat)


def draw_open(draft: Draft, seat: int) -> None:
    deal, hidden = draft.deal, draft.hidden
    card, player = deal.open_pile[-1], deal.seats[seat]
    player = changed(
        player,
        has_drawn=True,
        draws=player.draws + 1,
        card_count=player.card_count + 1,
        took=(*player.took, card)[-REMEMBERED_CARDS:],
        known=player.known + card,
    )
    draft.hidden = changed(hidden, drawn=card, hands=_given(hidden.hands, seat, card))
    draft.deal = changed(
        deal,
        seats=put(deal.seats, seat, player),
        open_pile=deal.open_pile[:-1],
        is_first_open_card=False,
        drew_open=True,
        trail=_noted(deal, f"{seat}o "),
    )
    draft.tell(_DREW_OPEN, seat, card)
    _after_draw(draft, seat)


def _after_draw(draft: Draft, seat: int) -> None:
    player, hidden = draft.deal.seats[seat], draft.hidden
    if hidden.closed_cut and not player.saw_cut and earns_cut(hidden.hands[seat], draft.rules):
        draft.put_seat(seat, changed(player, saw_cut=True))
        draft.tell(EventKind.SAW_CUT, seat)
    draft.ask(_DISCARD, (seat,))


def discard(draft: Draft, seat: int, card: Card, is_missed: bool = False) -> None:
    _throw(draft, seat, card)
    draft.tell(_DISCARDED, seat, card)
    if is_missed:
        miss_turn(draft, seat)
        return
    if (player := draft.deal.seats[seat]).missed_turns:
        draft.put_seat(seat, changed(player, missed_turns=0))
    _end_turn(draft)


def put_face_down(draft: Draft, seat: int, card: Card) -> None:
    """The first of two steps. What is known of the hand stays as it was, lest it tell the card."""
    _hold_finish_card(draft, seat, card, draft.hidden.hands[seat] - card)
    draft.deal, draft.hidden = (
        changed(draft.deal, drew_open=False),
        changed(draft.hidden, drawn=None),
    )
    draft.tell(EventKind.FINISHED, seat)
    draft.tell(EventKind.GROUPS_OWED, seat)
    draft.ask(Phase.SUBMIT, (seat,))


def show(draft: Draft, seat: int, groups: CardGroups | None) -> None:
    """The second step."""
    card, hand = draft.hidden.closed_finish, draft.hidden.hands[seat]
    assert card is not None
    _hold_finish_card(draft, seat, None, hand + card)
    declare(draft, seat, card, still_held(hand, groups))


def _hold_finish_card(draft: Draft, seat: int, card: Card | None, hand: Hand) -> None:
    hands = put(draft.hidden.hands, seat, hand)
    draft.hidden = changed(draft.hidden, hands=hands, closed_finish=card)
    draft.deal = changed(draft.deal, is_declaring=card is not None)
    draft.put_seat(seat, changed(draft.deal.seats[seat], card_count=len(hand)))


def declare(draft: Draft, seat: int, card: Card, groups: CardGroups | None) -> None:
    deal, hidden, rules = draft.deal, draft.hidden, draft.rules
    player, kept = deal.seats[seat], hidden.hands[seat] - card
    shown = as_shown(kept, groups, hidden.closed_cut or deal.cut_card, rules)

    if shown.can_declare:
        player = changed(player, card_count=len(kept), known=kept, missed_turns=0)
        draft.hidden = changed(hidden, hands=put(hidden.hands, seat, kept))
        draft.deal = changed(
            deal, seats=put(deal.seats, seat, player), finish_card=card, show=shown
        )
        draft.set_status(seat, Status.WON)
        draft.tell(EventKind.DECLARED, seat, card, kept)
    else:
        _throw(draft, seat, card)
        draft.set_status(seat, Status.WRONG_SHOW)
        draft.tell(EventKind.WRONG_SHOW, seat, card)
    stops = shown.can_declare or rules.play.wrong_show is WrongShow.ENDS_DEAL
    if hidden.closed_cut and not (stops or player.saw_cut):  # its problems must not tell the cut
        shown = as_shown(kept, groups, None, rules)
    draft.hidden = changed(draft.hidden, problems=put(hidden.problems, seat, shown.problems))
    if not stops:
        _forfeit_the_absent(draft)
    _end_turn(draft, stop=stops)


def _forfeit_the_absent(draft: Draft) -> None:
    """Play goes on, so those who went away during the show forfeit, for as long as two are left."""
    absent = draft.deal.seats_with(Status.SUBMITTED)
    for seat in absent:
        draft.hidden = changed(draft.hidden, groups=put(draft.hidden.groups, seat, None))
        draft.put_seat(seat, changed(draft.deal.seats[seat], status=_PLAYING))
    for seat in absent:
        if len(draft.deal.seats_with(_PLAYING)) > 1:
            player = draft.deal.seats[seat]
            draft.put_seat(seat, attrs.evolve(player, forfeited_by_leaving=player.has_left))
            draft.set_status(seat, Status.FORFEIT)
            draft.tell(EventKind.FORFEITED, seat)


def drop(draft: Draft, seat: int) -> None:
    kind = draft.deal.seats[seat].drop
    draft.set_status(seat, Status(kind))
    draft.tell(EventKind(kind), seat)
    _end_turn(draft)


def miss_turn(draft: Draft, seat: int) -> None:
    player = draft.deal.seats[seat]
    missed, lost = player.missed_turns + 1, draft.rules.play.first_drop is FirstDrop.FIRST_TURN
    lost = lost and (player._lost_first_drop or not player.turns)
    draft.put_seat(seat, attrs.evolve(player, missed_turns=missed, lost_first_drop=lost))
    if missed >= draft.rules.play.missed_turns:
        forfeit(draft, seat)
    else:
        _discard_drawn(draft, seat)
        _end_turn(draft)


def forfeit(draft: Draft, seat: int) -> None:
    """Take a playing seat out of the deal, in its turn or out of it."""
    in_turn = seat == draft.deal.turn
    if in_turn:
        _discard_drawn(draft, seat)
    draft.set_status(seat, Status.FORFEIT)
    draft.tell(EventKind.FORFEITED, seat)
    if in_turn:
        _end_turn(draft)
    elif len(draft.deal.seats_with(_PLAYING)) == 1:
        _win_unopposed(draft, draft.deal.turn)


def _end_turn(draft: Draft, *, stop: bool = False) -> None:
    deal, playing = draft.deal, draft.deal.seats_with(_PLAYING)
    turns, player = deal.turns + 1, deal.seats[deal.turn]
    seats = put(deal.seats, deal.turn, changed(player, turns=player.turns + 1))
    if stop or len(playing) == 1 or turns == draft.rules.play.turn_limit:
        draft.deal = changed(deal, seats=seats, turns=turns)
        if len(playing) == 1 and not stop:
            _win_unopposed(draft, playing[0])
        else:
            stop_play(draft)
        return
    seat = seat_after(deal.turn, playing)
    draft.deal = changed(deal, seats=seats, turns=turns, turn=seat)
    if not deal.closed_size:
        _reshuffle(draft)
    draft.tell(_TURN, seat)
    draft.ask(_DRAW, (seat,))


def _win_unopposed(draft: Draft, seat: int) -> None:
    draft.set_status(seat, Status.WON)
    stop_play(draft)


def _reshuffle(draft: Draft) -> None:
    deal = draft.deal
    count, cards = deal.reshuffles + 1, deal.open_pile[:-1]
    stream = shuffler(draft.setup, deal.serial, deal.voids, draft.hidden.seed, count)
    closed, later = stacked_on(cards, draft.hidden.stacked, stream, f"reshuffle {count}")
    redrawn = (NO_CARDS,) * len(deal.seats)
    draft.hidden = changed(draft.hidden, closed=tuple(closed), redrawn=redrawn, stacked=later)
    draft.deal = changed(
        deal,
        seats=tuple(changed(player, redraw_count=0) for player in deal.seats),
        open_pile=deal.open_pile[-1:],
        closed_size=len(closed),
        reshuffles=count,
        reshuffled=Hand(cards),
    )
    draft.tell(EventKind.RESHUFFLED)


def _discard_drawn(draft: Draft, seat: int) -> None:
    if (card := draft.hidden.drawn) is not None:
        _throw(draft, seat, card)
        draft.tell(_DISCARDED, seat, card)


def _throw(draft: Draft, seat: int, card: Card) -> None:
    """Move a card from a hand to the open pile."""
    deal, hidden = draft.deal, draft.hidden
    player = deal.seats[seat]
    player = changed(
        player,
        card_count=player.card_count - 1,
        threw=(*player.threw, card)[-REMEMBERED_CARDS:],
        # Nobody can tell two copies apart, so this is taken to be the one that was seen.
        known=player.known - card if card in player.known else player.known,
    )
    draft.hidden = changed(
        hidden, hands=put(hidden.hands, seat, hidden.hands[seat] - card), drawn=None
    )
    draft.deal = changed(
        deal,
        seats=put(deal.seats, seat, player),
        open_pile=(*deal.open_pile, card),
        is_first_open_card=False,
        drew_open=False,
        trail=_noted(deal, _THROWN[card.code]),
    )


def _noted(deal: Deal, word: str) -> str:
    return deal.trail + word if len(deal.trail) < LONGEST_TRAIL else deal.trail


def _given(hands: tuple[Hand, ...], seat: int, card: Card) -> tuple[Hand, ...]:
    return put(hands, seat, hands[seat] + card)
