"""The wire's types that follow from the library's own classes.

A type checker cannot run this, so it reads the same types from ``_static.pyi``, which is generated.
The types also leave room for what a later release may send. A validator accepts that. A type
checker does not see it, so that it can still narrow by ``kind``.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    Never,
    NotRequired,
    TypeAlias,
    get_args,
    get_origin,
)

import attrs
from typing_extensions import TypeAliasType, TypedDict

from rummy13._cards import card
from rummy13._cards.notation import CARD_TEXTS
from rummy13._rules.deals import Deals
from rummy13._rules.drops import DropTable
from rummy13._rules.format import Format
from rummy13._rules.pack import Pack
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool

WORD = "[a-z_]+"
_NAMES = {Pack: "PackRules", DropTable: "Drops"}


@attrs.frozen
class Pattern:
    """Tells pydantic, with no need to import it, that some text matches a pattern."""

    pattern: str
    known: tuple[str, ...] = ()  # words that do not match, since they have shapes of their own

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        unknown = f"(?!(?:{'|'.join(self.known)})$)" * bool(self.known)
        return {
            **handler(source),
            "pattern": f"^{unknown}{self.pattern}$",
            "regex_engine": "python-re",
        }

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> Any:
        text = {"type": "string", "pattern": f"^{self.pattern}$"}  # RE2 has no lookahead
        unknown = {"not": {"enum": list(self.known)}} if self.known else {}
        # A validator passes over a default. A generator of TypeScript takes it for a boolean, and
        # as no text is one, leaves this choice out.
        return {"allOf": [text | unknown, {"default": False}]}


if TYPE_CHECKING:
    Card: TypeAlias = str
    LaterWord: TypeAlias = Never
    AnyText: TypeAlias = Never
else:
    Card = TypeAliasType("Card", Literal[CARD_TEXTS])
    LaterWord = Annotated[str, Pattern(WORD)]
    AnyText = Annotated[str, Pattern(r"[\s\S]+")]

# These take values that only the running program knows.
literal: Any = Literal
not_required: Any = NotRequired
_list: Any = list
_typed_dict: Any = TypedDict


def words(choices: Iterable[object]) -> Any:
    """One of these words, or one that a later release has added."""
    return literal[tuple(map(str, choices))] | LaterWord


def shape(name: str, doc: str | None, keys: dict[str, Any], **pydantic_config: Any) -> Any:
    """A TypedDict, described by the first line of a docstring."""
    made = _typed_dict(name, keys)
    made.__doc__, made.__pydantic_config__ = doc and doc.splitlines()[0], pydantic_config
    return made


def any_of(kinds: Iterable[Any]) -> Any:
    return reduce(or_, kinds)


def keys_of(cls: type) -> dict[str, Any]:
    """Each public field of an attrs class, with its type as plain data."""
    return {f.name: on_wire(f.type) for f in attrs.fields(cls) if not f.name.startswith("_")}


@cache
def on_wire(kind: Any) -> Any:
    """The type of an option's values, or of those of an action's field, as plain data."""
    if get_origin(kind) is UnionType:
        return any_of(map(on_wire, get_args(kind)))
    if get_origin(kind) is tuple:
        return _list[on_wire(get_args(kind)[0])]
    if kind is card.Card:
        return any_of([Card, AnyText])  # parse_action takes other spellings too, such as "10h"
    if kind is card.Rank:
        return literal[tuple(map(str, kind))]
    if kind is Format:
        options = keys_of(Points) | keys_of(Pool) | keys_of(Deals)
        options["deals"] = keys_of(Points)["deals"]  # the wider of the two types
        keys = {"type": str, "drops": options.pop("drops")}
        doc = "A format's name as its type, with the options of any built-in one that it extends."
        return shape("Format", doc, keys | {key: not_required[options[key]] for key in options})
    if issubclass(kind, StrEnum):
        return words(kind)
    if attrs.has(kind):
        return shape(_NAMES.get(kind, kind.__name__), kind.__doc__, keys_of(kind))
    return kind
