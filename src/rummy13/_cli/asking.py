"""How the practice table asks for a move, and reads the words that a person would type."""

import io
import sys
from contextlib import suppress

import rummy13 as rm
from rummy13 import bots
from rummy13._cli.telling import YOU, say, situation, standing
from rummy13._errors import quote

HELP = """\
draw     draw from the closed deck
take     take the open card
7h       throw that card
show     declare, or lay down your groups, as well as can be done
drop     give up the deal
hint     ask the expert
score    see how the match stands
quit     stop"""

_FILLERS = {"the", "from", "pile", "up", "card", "a"}
_PHRASES: dict[rm.Action, str] = {
    rm.DrawClosed(): "draw, d, deck, closed, stock, c, closed deck, draw deck, draw closed deck, "
    "take deck, take closed, pick deck, pick closed",
    rm.DrawOpen(): "take, t, open, o, take open, pick open",
    rm.Drop(): "drop, pack, fold",
    rm.Reenter(accept=False): "no, n",
    rm.Reenter(accept=True): "yes, y",
}
_MEANINGS = {text: action for action, texts in _PHRASES.items() for text in texts.split(", ")}
_PROMPTS = {
    rm.DrawClosed: "draw",
    rm.DrawOpen: "take",
    rm.Drop: "drop",
    rm.Discard: "a card to throw",
}
_IN_PHASE = {
    "draw": "First draw from the deck, or take the open card",
    "discard": "You have drawn, so now throw a card",
    "submit": "Type show, to lay down your groups",
    "reentry": "Type yes to come back in, or no",
}
_REFUSALS = {
    "card_not_held": "You do not hold {card}",
    "drop_forbidden": "This table does not let you drop now",
    "joker_forbidden": "At this table a joker that was thrown cannot be taken",
    "throw_back_forbidden": "At this table you cannot throw back the card that you just took",
    "format_forbids": "This table's own rules forbid that move now",
}


def get_ready_to_ask() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import readline  # noqa: F401 (this gives input its arrow keys)


def asked(game: rm.Game, names: list[str]) -> rm.Step:
    """The person's move. They are asked until it is a legal one."""
    seen = rm.view(game, YOU)
    say("\n".join(["", *situation(seen, names)]))
    while True:
        text = input(f"{_prompt(seen)}> ").strip().lower()
        if text in ("q", "quit", "exit", "stop"):
            raise EOFError
        if text in ("h", "hint"):
            hint = bots.hint(seen)
            say(f"Try: {_as_typed(hint.action)}. {hint.reason}")
        elif text in ("score", "scores"):
            say(standing(seen.scoreboard, names))
        elif text in ("", "?", "help"):
            print(HELP)
        else:
            try:
                return rm.apply(game, YOU, _action(text, seen))
            except rm.RummyError as error:
                words = {"wrong_phase": _IN_PHASE[seen.phase], **_REFUSALS}.get(error.code)
                say(f"{words.format(**error.params) if words else error}. Type help for the moves.")


def _prompt(seen: rm.View) -> str:
    if seen.phase == "reentry":
        return "come back in? yes or no"
    *others, last = dict.fromkeys(
        _PROMPTS.get(type(a), "show") for a in _offered(seen) or [rm.Drop()]
    )
    return f"{', '.join(others)} or {last}" if others else last


def _offered(seen: rm.View) -> list[rm.Action]:
    """The legal actions, less the wrong shows that a table of two steps would take."""
    return [
        action
        for action in rm.legal_actions(seen)
        if not isinstance(action, rm.Declare)
        or rm.can_declare(seen.hand - action.card, wild=seen.cut_card, rules=seen.rules)
    ]


def _as_typed(action: rm.Action) -> str:
    if isinstance(action, rm.Discard):
        return f"throw {action.card}"
    return _PHRASES.get(action, "show").split(", ")[0]


def _action(text: str, seen: rm.View) -> rm.Action:
    words = [word for word in text.replace("*", "").split() if word not in _FILLERS] or [text]
    verb, rest = words[0], " ".join(words[1:])
    if meant := _MEANINGS.get(" ".join(words)):
        return meant
    if verb in ("show", "declare", "finish") and ":" not in text:
        return _show(rm.Card.parse(rest) if rest else None, seen)
    if verb in ("throw", "discard", "drop") and rest:
        return rm.Discard(rest)
    with suppress(rm.ParseError):
        return rm.Discard(" ".join(words))
    try:
        return rm.parse_action(text)
    except rm.ParseError:
        if ":" in text:  # a try at the full form of a show, so its own error says most
            raise
    if verb not in ("draw", "take", "pick"):
        raise rm.ParseError(f"{quote(text)} is no card and no move")
    with suppress(rm.ParseError):
        if rm.Card.parse(rest) == seen.open_card:
            return rm.DrawOpen()
    raise rm.ParseError("Type draw for the closed deck, or take for the open card")


def _show(card: rm.Card | None, seen: rm.View) -> rm.Action:
    """The best show, or one that finishes on a card. Only its full form can make a wrong one."""
    action = rm.Declare(card) if card else bots.ExpertBot()(seen)
    if not isinstance(action, rm.Declare | rm.SubmitGroups) or action not in _offered(seen):
        raise rm.ParseError(
            f"You have no valid show to make{f' without {card}' if card else ''} now"
        )
    return action
