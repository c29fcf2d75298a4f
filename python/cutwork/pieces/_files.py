"""Graph files, whose vertices are their names as text."""

import os
import pathlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutwork import _native
from cutwork._arguments import Path, describe, items, path_bytes, text, whole
from cutwork._errors import InputError, notify
from cutwork.pieces._source import Dropped, Source, StatedProblem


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
    options = (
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
    files = _native.read_graphs(path_bytes(path), *options, "")
    whole_path = pathlib.Path(os.fsdecode(path_bytes(path))).absolute()

    def read_again(edge_attribute: str) -> _native.GraphFile:
        return _native.read_graphs(path_bytes(whole_path), *options, edge_attribute)[0]

    stamp = _stamp(whole_path)
    return [
        _source_of(file, directed, _FileEdges(whole_path, stamp, file.edge_attributes, read_again))
        for file in files
    ]


def _stamp(path: pathlib.Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else None


def _edge_values(file: _native.GraphFile) -> tuple[NDArray[np.uint32], list[str]]:
    ends, digits = file.edge_values()
    return np.frombuffer(ends, np.uint32).reshape(-1, 2), digits


@dataclass(frozen=True)
class _FileEdges:
    """An `EdgeTable` that holds no values, and reads the file again for those that a question needs."""

    path: pathlib.Path
    stamp: tuple[int, int] | None
    names: Sequence[str]
    read: Callable[[str], _native.GraphFile]

    def numeric_names(self) -> Sequence[str]:
        return self.names

    def column(self, name: str) -> tuple[NDArray[np.uint32], Sequence[Any]]:
        if self.stamp is None or _stamp(self.path) != self.stamp:
            raise InputError(
                f"the edges' values are read when they are asked for, and {describe(str(self.path))} "
                "is no longer the file that the graph came from"
            )
        return _edge_values(self.read(name))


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


def _source_of(file: _native.GraphFile, directed: bool, edges: _FileEdges) -> Source:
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
        edge_table=edges,
        joined=tuple(file.joined),
        stated=StatedProblem(*_edge_values(file), file.unsolved_part) if file.format == "stp" else None,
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
