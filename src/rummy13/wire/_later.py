"""Room in the types for what a later release may send, which a client passes over.

A validator accepts it. A type checker does not see it, so that it can still narrow by ``kind``.
"""

from typing import TYPE_CHECKING, Annotated, Any, Never, TypeAlias

from typing_extensions import TypedDict

from rummy13._game.events import EventKind

_UNSEEN_BY_TYPESCRIPT = {"tsType": "never"}  # json-schema-to-typescript's own keyword


class _Word:
    """Tells pydantic, with no need to import it, that some text matches a pattern."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return {**handler(source), "pattern": self._pattern, "regex_engine": "python-re"}

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {**handler(schema), **_UNSEEN_BY_TYPESCRIPT}


if TYPE_CHECKING:
    LaterWord: TypeAlias = Never
    AnyText: TypeAlias = Never
    LaterEvent: TypeAlias = Never
else:
    LaterWord = Annotated[str, _Word("^[a-z_]+$")]
    AnyText = Annotated[str, _Word(".")]

    class LaterEvent(TypedDict):
        """An event of a kind that a later release has added."""

        __pydantic_config__ = {"json_schema_extra": _UNSEEN_BY_TYPESCRIPT}  # noqa: RUF012

        number: int
        seq: int
        kind: Annotated[str, _Word(f"^(?!(?:{'|'.join(EventKind)})$)[a-z_]+$")]
