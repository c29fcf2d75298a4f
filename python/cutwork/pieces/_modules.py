"""From p-values to the weights of an active module."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from cutwork import _native
from cutwork._arguments import describe, is_collection
from cutwork._errors import InputError, notify
from cutwork.pieces._source import Vertex
from cutwork.pieces._weights import _is_keyed, _is_missing, number_text


class ModuleScores(dict[Vertex, float]):
    """Weights for `best`, which skips those that name no vertex, and gives a vertex with none the `least`."""

    noise: float
    """The fit's lambda."""
    shape: float
    """The fit's a."""
    threshold: float
    """The p-value that scores 0."""
    least: float
    """The score of a p-value of 1."""


def module_scores(p_values: Mapping[Vertex, Any] | Iterable[Any], *, fdr: float) -> Any:
    """Scores that are positive for the p-values that are significant at the false discovery rate `fdr`.

    A beta-uniform mixture is fitted to all the p-values (Dittrich and others, 2008), so give those of the
    genes outside the network too. A mapping or a series gives `ModuleScores`, and an array gives a list. A
    p-value of 0 counts as the smallest of the others. One that is None or NaN is not fitted, and scores as 1.
    """
    if (
        not is_collection(p_values)
        or isinstance(p_values, set | frozenset)
        or getattr(p_values, "ndim", 1) != 1
    ):
        raise InputError(
            f"p_values must be a mapping, a series or one row of numbers, not {describe(p_values)}"
        )
    if (rate := number_text(fdr)) is None:
        raise InputError(f"fdr must be a number between 0 and 1, not {describe(fdr)}")
    table: Any = p_values
    rows = list(table.items() if _is_keyed(table) else enumerate(table))
    digits = [_digits(key, value) for key, value in rows]
    scores, least, noise, shape, threshold = _native.module_scores(digits, float(rate))
    if zeros := sum(number is not None and Decimal(number) == 0 for number in digits):
        notify(
            f"counted {zeros} {'p-value' if zeros == 1 else 'p-values'} of 0 as the smallest of the others"
        )
    if not _is_keyed(table):
        return list(map(float, scores))
    result = ModuleScores()
    for (key, _), score in zip(rows, scores, strict=True):
        if not _is_missing(key) and result.setdefault(key, float(score)) != float(score):
            raise InputError(f"{describe(key)} has two different p-values; give it one")
    result.noise, result.shape, result.threshold, result.least = noise, shape, threshold, float(least)
    return result


def _digits(key: Vertex, value: object) -> str | None:
    if _is_missing(value):
        return None
    if (digits := number_text(value)) is None or not 0 <= Decimal(digits) <= 1:
        raise InputError(f"the p-value of {describe(key)} is {describe(value)}, which is not from 0 to 1")
    return digits
