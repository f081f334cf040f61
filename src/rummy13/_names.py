"""The word for a class in messages and in stored data."""

import re


def type_name(cls: type) -> str:
    """What the key ``type`` calls a class: ``DrawClosed`` is ``draw_closed``."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).strip("_").lower()
