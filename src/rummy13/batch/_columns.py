"""Columns and frames of Arrow, Polars and pandas as NumPy arrays, with no null mistaken."""

from collections import deque
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy13._arguments import MOST_ITEMS, is_missing, items_of
from rummy13._cards.hand import Hand


def as_array(values: Any) -> NDArray[Any]:
    """The values, with no copy where possible. An empty cell stays one, for ``first_missing``."""
    library = type(values).__module__.partition(".")[0]
    if library == "pyarrow" and hasattr(values, "columns"):
        return np.column_stack([as_array(column) for column in values.columns] or [_objects([])])
    if library == "pyarrow" and hasattr(values, "null_count"):
        return _from_arrow(values)
    if library == "pandas" and hasattr(values, "columns") and _has_own_integers(values):
        return np.stack([np.asarray(column) for _, column in values.items()]).T
    if library == "polars" and str(getattr(values, "dtype", "")) == "String":
        return _objects(values.to_list())  # NumPy would copy each text again
    if library == "polars" and str(getattr(values, "dtype", "")).startswith("List"):
        lengths = values.list.len()
        if lengths.null_count() or lengths.n_unique() != 1 or not lengths[0]:
            return _objects(values.to_list())
        values = values.list.to_array(lengths[0])
    kinds = set(map(type, values)) if isinstance(values, list | tuple | deque) else ()
    if any(issubclass(kind, np.ma.MaskedArray | str | Hand) for kind in kinds):
        return _objects(values)  # NumPy would drop the masks, and be slow to copy the others
    try:
        array: NDArray[Any] = np.asanyarray(values)
    except ValueError:  # the rows differ in length
        return _objects(values)
    return array


def first_missing(array: NDArray[Any]) -> int | None:
    """The first row with an empty cell. A column of integers with one often arrives as floats."""
    if not (array.size and (np.ma.is_masked(array) or array.dtype.kind in "fO")):
        return None
    missing = np.ma.getmaskarray(array)
    if array.dtype.kind == "f":
        missing = missing | np.isnan(np.asarray(array))
    elif array.dtype == object:
        holes = np.fromiter(map(_has_hole, np.asarray(array).flat), bool)
        missing = missing | holes.reshape(array.shape)
    return int(np.unravel_index(missing.argmax(), missing.shape)[0]) if missing.any() else None


def _has_own_integers(frame: Any) -> bool:
    """Whether it has columns such as ``Int64``, of which NumPy would make a frame of objects."""
    return any(kind.kind in "iu" and not isinstance(kind, np.dtype) for kind in frame.dtypes)


def _has_hole(cell: Any) -> bool:
    return is_missing(cell) or any(map(is_missing, items_of(cell, MOST_ITEMS) or ()))


def _from_arrow(column: Any) -> NDArray[Any]:
    """Arrow's own conversion turns a null into a real value in some types, so nulls go round it."""
    if hasattr(column, "chunks") and len(column.chunks) > 1:
        # Arrow cannot join or decode every kind of dictionary, such as Polars' of string_view.
        parts = [_from_arrow(chunk) for chunk in column.chunks if len(chunk)]
        is_alike = len({(part.dtype, part.shape[1:]) for part in parts}) == 1
        return np.concatenate(parts) if is_alike else _objects(column.to_pylist())
    if hasattr(column, "chunks"):
        return _from_arrow(column.chunks[0]) if column.chunks else _objects([])
    if hasattr(column, "dictionary") and not column.null_count and len(column):
        return np.take(_from_arrow(column.dictionary), np.asarray(column.indices), axis=0)
    if column.null_count or not len(column):
        return _objects(column.to_pylist())
    if not hasattr(column, "value_lengths"):
        return np.asarray(column)
    lengths = np.asarray(column.value_lengths())
    if (lengths != lengths[0]).any():
        return _objects(column.to_pylist())
    cells = _from_arrow(column.flatten())
    return cells.reshape(len(column), lengths[0], *cells.shape[1:])


def _objects(items: Iterable[Any]) -> NDArray[Any]:
    return np.fromiter(items, object)
