#pragma once

// A layer of the general path, to and from the stored form of a sweep.

#include "frontier/diagram/layer.hpp"
#include "pieces/sweep/common/snapshot.hpp"
#include "pieces/sweep/general/piece_spec.hpp"

namespace cutwork::pieces::sweep {

void write_layer(ByteWriter& out, const PieceSpec& spec, const Layer& layer);
[[nodiscard]] Layer read_layer(SnapshotReader in, const PieceSpec& spec, MemoryBudget& budget,
                               Monitor& monitor);

}  // namespace cutwork::pieces::sweep
