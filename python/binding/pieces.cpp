// The questions whose answers are pieces: listing, sampling and the best piece.

#include <algorithm>

#include "cutwork/detail/monitor.hpp"
#include "cutwork/error.hpp"
#include "question.hpp"

namespace cutwork::python {
namespace {

using pieces::Graph;
using pieces::Piece;
using pieces::Vertex;

using Block = nb::ndarray<std::int32_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// From the fields `shape` and `arcs` of a question.
std::optional<pieces::Shape> shape_from(nb::handle question) {
    const auto name = field<std::optional<std::string>>(question, "shape");
    if (!name) return std::nullopt;
    const auto arcs = field<std::optional<EdgeArray>>(question, "arcs");
    return pieces::Shape{*name, arcs ? std::optional(edges_from(*arcs)) : std::nullopt};
}

/// Hands out a `PieceStream`'s pieces in batches, each found without the GIL. For one thread at a time.
class Stream {
public:
    /// The caller keeps `question` alive: the garbage collector would not see a reference from here.
    Stream(const Graph& graph, nb::handle question)
        : stream_(without_gil(
              [&, options = watched_options(question)] { return pieces::PieceStream(graph, options); })) {}

    /// The next few pieces; none at the end. Where pieces are rare, none waits for the next.
    nb::list take(nb::handle vertices) {
        without_gil([&] { gather(); });
        check_signals();
        nb::list batch;
        std::size_t start = 0;
        for (const std::size_t end : ends_) {
            batch.append(labelled(std::span(gathered_).subspan(start, end - start), vertices));
            start = end;
        }
        return batch;
    }

    /// Writes a piece a row, and returns how many. The pieces must all be as long as a row.
    std::size_t fill(const Block& block) {
        std::int32_t* next = block.data();
        for (std::size_t row = 0; row < block.shape(0); ++row) {
            const std::span<const Vertex> piece = stream_.next();
            if (piece.size() != block.shape(1)) return row;
            next = std::copy(piece.begin(), piece.end(), next);
        }
        return block.shape(0);
    }

private:
    /// Also stops the stream at its next poll once a piece is in hand, so that a rare piece is not held back.
    pieces::ListOptions watched_options(nb::handle question) {
        auto options = options_from<pieces::ListOptions>(question);
        options.shape = shape_from(question);
        options.control.should_stop = [this, interrupted = options.control.should_stop] {
            return interrupted() || !ends_.empty();
        };
        return options;
    }

    void gather() {
        constexpr std::size_t vertices_a_batch = 4096;
        gathered_.clear();
        ends_.clear();
        try {
            while (gathered_.size() < vertices_a_batch) {
                const std::span<const Vertex> piece = stream_.next();
                if (piece.empty()) return;
                gathered_.insert(gathered_.end(), piece.begin(), piece.end());
                ends_.push_back(gathered_.size());
            }
        } catch (const Cancelled&) {
            return;  // Asked for above, to hand over what has been found. The stream goes on from here.
        }
    }

    std::vector<Vertex> gathered_;
    std::vector<std::size_t> ends_;
    pieces::PieceStream stream_;
};

nb::list sample_pieces(const Graph& graph, nb::handle question, std::size_t samples,
                       std::optional<std::uint64_t> seed, nb::handle vertices) {
    auto options = options_from<pieces::SampleOptions>(question);
    options.samples = samples;
    options.seed = seed;
    options.shape = shape_from(question);
    const std::vector<Piece> sampled = without_gil([&] { return pieces::sample(graph, options); });
    // Each is copied to a tuple. One that Jupyter can draw is copied again, and gains a dictionary.
    const auto [each, a_vertex] = pieces::can_draw(graph) ? std::pair(480.0, 20.0) : std::pair(120.0, 12.0);
    double bytes = 0;
    for (const Piece& piece : sampled) bytes += each + a_vertex * static_cast<double>(piece.size());
    detail::Monitor(options.control).require_memory(bytes, "the samples");
    nb::list drawn;
    for (const Piece& piece : sampled) {
        drawn.append(labelled(piece, vertices));
        check_signals();
    }
    return drawn;
}

}  // namespace

void bind_pieces(nb::module_& scope) {
    nb::class_<Stream>(scope, "Stream")
        .def(nb::init<const Graph&, nb::handle>())
        .def("take", &Stream::take)
        .def("fill", &Stream::fill, nb::arg().noconvert(), nb::call_guard<GilReleased>());
    scope.def("sample", sample_pieces, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
    bind_best(scope);
}

}  // namespace cutwork::python
