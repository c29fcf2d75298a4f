#pragma once

// A sweep between two steps, as it is stored: in terms of the graph, so that either path, and any later
// packing of states, can go on from it. docs/stored-files.md describes the bytes.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frontier/diagram/counting_sweep.hpp"
#include "pieces/sweep/common/frontier_names.hpp"
#include "pieces/sweep/common/plan.hpp"
#include "pieces/sweep/common/tracked_sizes.hpp"

namespace cutwork::pieces::sweep {

struct SnapshotHeader {
    std::size_t swept = 0;
    std::vector<Vertex> frontier;  ///< In the order in which they were swept.
    std::size_t bits = 0;          ///< No count has more.
};

/// The frontier after the first `swept` vertices of `order`, in that order.
[[nodiscard]] std::vector<Vertex> frontier_after(const Graph& graph, std::span<const Vertex> order,
                                                 std::size_t swept);

/// Renumbers labels from 1 in the order in which they first appear. 0 stays.
void renumber(std::span<std::uint8_t> labels);

class SnapshotWriter {
public:
    SnapshotWriter(ByteWriter& out, const TrackedSizes& sizes, const SnapshotHeader& header);

    /// Writes a state from a label for each frontier vertex, of which only equality and 0 matter.
    /// `count_at(size)` gives the words of a count. A state may be written more than once.
    template <class CountAt>
    void state(std::span<std::uint8_t> labels, SizeRange window, CountAt count_at) {
        if (window.empty()) return;
        renumber(labels);
        out_.number(window.size());
        out_.number(window.begin);
        for (const std::uint8_t label : labels) out_.number(label);
        for (std::uint32_t size = window.begin; size < window.end; ++size) out_.count(count_at(size));
    }

    /// Ends the snapshot with the counts of the whole pieces, one for each size that is wanted.
    void finish(std::span<const Count> finished);

private:
    ByteWriter& out_;
};

/// Throws `InputError` at anything that does not fit the problem and the order.
class SnapshotReader {
public:
    struct StoredState {
        std::vector<std::uint8_t> labels;  ///< Numbered as `renumber` leaves them.
        SizeRange window;
        std::vector<Count> counts;
    };

    SnapshotReader(ByteReader& in, const Problem& problem, std::span<const Vertex> order);

    [[nodiscard]] const SnapshotHeader& header() const { return header_; }
    /// Enough for a residue, or for an exact count with its top bit clear.
    [[nodiscard]] std::size_t words_of_a_count() const {
        return limits_.modulus != 0 ? 1 : header_.bits / 64 + 1;
    }
    /// The next state, valid until the next call, or null after the last.
    [[nodiscard]] const StoredState* next();
    /// After the last state: the counts of the whole pieces.
    [[nodiscard]] std::vector<Count> finished();

private:
    ByteReader& in_;
    TrackedSizes sizes_;
    RecordLimits limits_;
    SnapshotHeader header_;
    StoredState state_;
};

}  // namespace cutwork::pieces::sweep
