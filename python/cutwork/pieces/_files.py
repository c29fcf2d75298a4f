"""Graph files, whose vertices are their names as text."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from cutwork import _native
from cutwork._arguments import Path, describe, items, path_bytes, text, whole
from cutwork._errors import InputError, notify
from cutwork.pieces._source import Dropped, Source


def read_sources(
    path: Path,
    *,
    only_one: bool,
    file_format: str | None = None,
    names: str | None = None,
    header: bool | None = None,
    columns: Iterable[str | int] | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    directed: bool = False,
    join: Iterable[Iterable[str | int]] = (),
) -> list[Source]:
    files = _native.read_graphs(
        path_bytes(path),
        only_one,
        optional_text(file_format, "format"),
        optional_text(names, "names"),
        None if header is None else bool(header),
        [] if columns is None else list(map(column_text, items(columns, "columns", "headings"))),
        optional_text(encoding, "encoding"),
        optional_text(separator, "separator"),
        bool(directed),
        [_names_of_ends(pair) for pair in items(join, "join", "pairs of vertices")],
    )
    return [_source_of(file, directed) for file in files]


def _names_of_ends(pair: Iterable[str | int]) -> tuple[str, str]:
    names = [text(str(end), "a name") for end in items(pair, "an edge to join", "two vertices")]
    if len(names) != 2:
        raise InputError(f"join takes pairs of vertices, not {describe(pair)}")
    return names[0], names[1]


def optional_text(value: str | None, what: str) -> str:
    """The library takes an empty string for an option that is not given."""
    return "" if value is None else text(value, what)


def column_text(column: str | int) -> str:
    return text(column, "a column") if isinstance(column, str) else str(whole(column, "a column", 1))


def exact_number(digits: str) -> int | Decimal:
    """A number as the library writes it."""
    return Decimal(digits) if "." in digits else int(digits)


def _source_of(file: _native.GraphFile, directed: bool) -> Source:
    for notice in file.notices:
        notify(notice)
    graph = file.graph()
    attributes = tuple(file.attribute_names())
    arcs = np.frombuffer(file.arc_ends(), np.uint32).reshape(-1, 2) if directed else None
    names = tuple(graph.names())
    return Source(
        graph,
        tuple(map(int, names)) if file.has_integer_names else names,
        file.format,
        Dropped(*file.dropped()),
        _Numbers(file),
        attributes,
        aliases=names if file.has_integer_names else (),
        arcs=arcs,
        required=tuple(file.required),
        listed=None if file.lists_vertices else 0,
    )


class _Numbers:
    """A file's numeric attributes, converted when asked for. A pickle carries them all."""

    def __init__(self, file: _native.GraphFile) -> None:
        self._file = file

    def __call__(self, name: str) -> list[int | Decimal | None]:
        return [None if digits is None else exact_number(digits) for digits in self._file.weights(name)]

    def __reduce__(self) -> tuple[Any, ...]:
        columns = {name: self._column_or_fault(name) for name in self._file.attribute_names()}
        return partial, (_kept_column, columns)

    def _column_or_fault(self, name: str) -> Sequence[Any] | InputError:
        try:
            return self(name)
        except InputError as fault:
            return fault


def _kept_column(columns: dict[str, Sequence[Any] | InputError], name: str) -> Sequence[Any]:
    column = columns.get(name, InputError(f"the file gives no vertex the attribute {describe(name)}"))
    if isinstance(column, InputError):
        raise column
    return column
