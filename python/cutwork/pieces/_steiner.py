"""The prize-collecting Steiner tree, for callers who have arrays."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutwork import _native
from cutwork._arguments import Duration, describe, whole
from cutwork._control import make_control
from cutwork._errors import InputError


def steiner_tree(
    edges: ArrayLike,
    prizes: ArrayLike,
    costs: ArrayLike,
    root: SupportsIndex | None = None,
    *,
    time_limit: Duration | None = None,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The tree whose prizes less its costs are greatest, as its vertices and the indices of its edges.

    The arrays are those of `pcst_fast`: `edges` has the shape (m, 2) and holds vertices from 0, `prizes` has
    a number for each vertex, and `costs` one for each edge. The tree holds `root`, unless that is None or -1.
    It is proved the best, and has at least one vertex. Of repeated edges it uses the cheapest.
    """
    prize_array, cost_array = _reals(prizes, "prizes"), _reals(costs, "costs")
    ends = _array(edges, "edges")
    if ends.size and (ends.ndim != 2 or ends.shape[1] != 2 or ends.dtype.kind not in "iu"):
        raise InputError(f"edges must be integers in the shape (m, 2), not {ends.dtype} in {ends.shape}")
    if ends.size and not 0 <= ends.min() <= ends.max() < len(prize_array):
        stray = ends.min() if ends.min() < 0 else ends.max()
        raise InputError(
            f"an edge ends at {stray}, and there are prizes for {len(prize_array)} vertices, from 0"
        )
    start = -1 if root is None else whole(root, "root", -1, len(prize_array) - 1)
    vertices, chosen = _native.steiner_tree(
        np.ascontiguousarray(ends, np.uint32).reshape(-1, 2),
        prize_array,
        cost_array,
        None if start < 0 else start,
        make_control(threads=1, time_limit=time_limit),
    )
    return np.array(vertices, np.int64), np.array(chosen, np.int64)


def _array(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries; give a value for each")
    try:
        return np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must be an array, not {describe(values)}") from None


def _reals(values: ArrayLike, name: str) -> NDArray[np.float64]:
    array = _array(values, name)
    if array.ndim != 1 or array.dtype.kind not in "biuf":
        raise InputError(f"{name} must be one row of numbers, not {array.dtype} in the shape {array.shape}")
    return np.ascontiguousarray(array, np.float64)
