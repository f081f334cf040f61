"""The type of a card in a message."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from typing_extensions import TypeAliasType

from rummy13._cards.notation import CARD_TEXTS
from rummy13.wire._later import AnyText

if TYPE_CHECKING:
    Card: TypeAlias = str
    SentCard: TypeAlias = str
else:
    Card = TypeAliasType("Card", Literal[CARD_TEXTS])
    SentCard = Card | AnyText  # parse_action takes other spellings too, such as "10h"
