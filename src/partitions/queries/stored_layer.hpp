#pragma once

#include "frontier/diagram/counting_sweep.hpp"
#include "partitions/queries/model.hpp"

namespace cutwork::partitions {

/// Stores a count's layers in a form that depends neither on the spec nor on how it prunes. No grade may
/// reach `grades`.
[[nodiscard]] LayerCodec codec_of(Model& model, Grade grades, Monitor& monitor);

}  // namespace cutwork::partitions
