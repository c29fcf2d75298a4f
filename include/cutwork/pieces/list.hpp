#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "cutwork/control.hpp"
#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/options.hpp"
#include "cutwork/pieces/shape.hpp"

namespace cutwork::pieces {

struct ListOptions {
    Sizes sizes;
    std::vector<Vertex> include;
    std::vector<Vertex> exclude;
    /// `automatic` is search, which starts at once.
    Method method = Method::automatic;
    bool explain = false;
    Control control;
    std::optional<Budget> budget;
    std::optional<Shape> shape;
};

/// Yields every piece once, on demand, in memory that does not grow with their number.
/// One thread at a time may use it.
class PieceStream {
public:
    explicit PieceStream(const Graph& graph, const ListOptions& options = {});
    ~PieceStream();
    PieceStream(PieceStream&& other) noexcept;
    PieceStream& operator=(PieceStream&& other) noexcept;

    /// The next piece, which lasts until the next call. Empty after the last.
    /// After `Cancelled`, a later call goes on from the same place.
    [[nodiscard]] std::span<const Vertex> next();

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Takes a piece, and returns whether to go on.
using Visitor = std::function<bool(std::span<const Vertex>)>;

/// Shows `visit` every piece once, on the calling thread. Returns false if it stopped early.
bool list(const Graph& graph, const ListOptions& options, const Visitor& visit);

}  // namespace cutwork::pieces
