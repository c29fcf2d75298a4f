#pragma once

#include <optional>
#include <vector>

#include "cutwork/control.hpp"
#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/options.hpp"
#include "cutwork/pieces/shape.hpp"

namespace cutwork::pieces {

struct SampleOptions {
    Sizes sizes;
    std::vector<Vertex> include;
    std::vector<Vertex> exclude;
    std::size_t samples = 1;
    /// With the same seed and options, a release draws the same pieces. By default the system picks one.
    std::optional<std::uint64_t> seed;
    Method method = Method::automatic;
    bool explain = false;
    Control control;
    std::optional<Budget> budget;
    std::optional<Shape> shape;
};

/// Independent pieces, each exactly uniform over all pieces of all the sizes asked for.
/// Empty if there is no such piece. Usually costs a few times what counting them does.
[[nodiscard]] std::vector<Piece> sample(const Graph& graph, const SampleOptions& options = {});

}  // namespace cutwork::pieces
