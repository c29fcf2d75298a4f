#include "pieces/sweep/common/snapshot.hpp"

#include <algorithm>
#include <array>

namespace cutwork::pieces::sweep {

std::vector<Vertex> frontier_after(const Graph& graph, std::span<const Vertex> order, std::size_t swept) {
    std::vector<bool> unswept(order.size());
    for (const Vertex vertex : order.subspan(swept)) unswept[vertex] = true;
    std::vector<Vertex> frontier;
    for (const Vertex vertex : order.first(swept)) {
        if (std::ranges::any_of(graph.neighbours(vertex),
                                [&](Vertex other) -> bool { return unswept[other]; })) {
            frontier.push_back(vertex);
        }
    }
    return frontier;
}

void renumber(std::span<std::uint8_t> labels) {
    std::array<std::uint8_t, most_slots + 1> renumbered{};
    std::uint8_t used = 0;
    for (std::uint8_t& label : labels) {
        if (label != 0 && renumbered[label] == 0) renumbered[label] = ++used;
        label = renumbered[label];
    }
}

SnapshotWriter::SnapshotWriter(ByteWriter& out, const TrackedSizes& sizes, const SnapshotHeader& header)
    : out_(out) {
    out.number(header.swept);
    out.vertices(header.frontier);
    out.number(sizes.matter() ? 1 : 0);
    out.number(header.bits);
}

void SnapshotWriter::finish(std::span<const Count> finished) {
    out_.number(0);
    for (const Count& count : finished) out_.count(count);
}

SnapshotReader::SnapshotReader(ByteReader& in, const Problem& problem, std::span<const Vertex> order)
    : in_(in), sizes_(problem, Goal::count) {
    header_.swept = in.number_below(order.size() + 1);
    header_.frontier = in.vertices(order.size());
    in.require(header_.frontier == frontier_after(problem.graph, order, header_.swept),
               "its frontier is not that of its order");
    in.require(in.number() == (sizes_.matter() ? 1 : 0), "it tells other sizes apart than the count does");
    header_.bits = in.number_below(header_.swept + 2);
    limits_ = {sizes_.after(header_.swept), problem.modulus, header_.bits};
}

const SnapshotReader::StoredState* SnapshotReader::next() {
    state_.window = limits_.read_grades(in_);
    if (state_.window.empty()) return nullptr;
    state_.labels.resize(header_.frontier.size());
    std::uint8_t used = 0;
    for (std::uint8_t& label : state_.labels) {
        label = static_cast<std::uint8_t>(in_.number_below(used + 2U));
        used = std::max(used, label);
    }
    state_.counts.clear();
    while (state_.counts.size() < state_.window.size()) state_.counts.push_back(limits_.read_count(in_));
    return &state_;
}

std::vector<Count> SnapshotReader::finished() {
    std::vector<Count> counts;
    while (counts.size() < sizes_.wanted().size()) counts.push_back(limits_.read_count(in_));
    return counts;
}

}  // namespace cutwork::pieces::sweep
