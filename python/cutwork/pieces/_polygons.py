"""Which polygons of a GeoDataFrame share a boundary, and how long that is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutwork._arguments import describe
from cutwork._errors import InputError


@dataclass(frozen=True)
class Boundaries:
    """An `EdgeTable` whose one attribute is "shared_perim", as in GerryChain."""

    polygons: Any
    """A GeoSeries, indexed by position."""
    ends: NDArray[np.uint32]

    @staticmethod
    def of(frame: Any) -> Boundaries:
        """Rook contiguity: a corner is not enough."""
        polygons = _checked_polygons(frame)
        # The strict test misses neighbours that overlap by a sliver. The other misses a side that meets two.
        edges = _rook_edges(polygons, strict=True) | _rook_edges(polygons, strict=False)
        for one, other in polygons.sindex.query(polygons, "overlaps").T.tolist():
            if one < other and (one, other) not in edges:
                raise InputError(
                    f"the polygons {describe(frame.index[one])} and {describe(frame.index[other])} overlap, "
                    "but share no side; mend the map, or give a libpysal Graph of the neighbours"
                )
        return Boundaries(polygons, np.array(sorted(edges), np.uint32).reshape(-1, 2))

    def numeric_names(self) -> Sequence[str]:
        return ()

    def column(self, name: str) -> tuple[NDArray[np.uint32], Sequence[Any]]:
        if name != "shared_perim":
            raise InputError(f"the edges of a GeoDataFrame have only 'shared_perim', not {describe(name)}")
        if self.polygons.crs is not None and self.polygons.crs.is_geographic:
            raise InputError("lengths in degrees mean nothing; give frame.to_crs(frame.estimate_utm_crs())")
        one, other = (self.polygons.boundary.array[side] for side in self.ends.T)
        return self.ends, one.intersection(other).length.tolist()


def _checked_polygons(frame: Any) -> Any:
    if frame.index.has_duplicates:
        twice = frame.index[frame.index.duplicated()][0]
        raise InputError(f"several rows have the index {describe(twice)}; give frame.reset_index()")
    if frame.active_geometry_name is None:
        raise InputError("this GeoDataFrame has no geometry")
    polygons = frame.geometry
    for is_wrong, fault in (
        (~polygons.geom_type.isin(["Polygon", "MultiPolygon"]) | polygons.is_empty, "has no polygon"),
        (~polygons.is_valid, "has a polygon that is not valid; make_valid() mends it"),
    ):
        if is_wrong.any():
            raise InputError(f"row {describe(frame.index[is_wrong.to_numpy()].tolist()[0])} {fault}")
    return polygons.reset_index(drop=True).copy()


def _rook_edges(polygons: Any, *, strict: bool) -> set[tuple[int, int]]:
    try:
        graphs = import_module("libpysal.graph")
    except ImportError:
        raise ImportError("a GeoDataFrame needs libpysal: pip install 'cutwork[maps]'") from None
    if len(polygons) < 2:
        return set()
    neighbours = graphs.Graph.build_contiguity(polygons, rook=True, strict=strict).neighbors
    return {(int(one), int(other)) for one, others in neighbours.items() for other in others if one < other}
