#include "pieces/search/best/edge_shares.hpp"

#include <algorithm>

namespace cutwork::pieces::search {

EdgeShares::EdgeShares(Kernel& kernel)
    : kernel_(kernel), shares_(kernel.tails.size()), sums_(kernel.vertices.size()) {
    for (Vertex head = 0; head < kernel.vertices.size(); ++head) {
        for (std::size_t arc = kernel.starts[head]; arc < kernel.starts[head + 1]; ++arc) {
            const Vertex tail = kernel.tails[arc];
            const Weight whole = kernel.weight(arc);
            if (tail > head || whole <= 0) continue;
            Weight share = (whole + kernel.vertices[tail].weight - kernel.vertices[head].weight) / 2;
            if (kernel.vertices[head].required) share = 0;
            if (kernel.vertices[tail].required) share = whole;
            share = std::clamp<Weight>(share, 0, whole);
            add(head, arc, share);
            add(tail, kernel.opposites[arc], whole - share);
        }
    }
}

void EdgeShares::add(Vertex head, std::size_t arc, Weight amount) {
    shares_[arc] += amount;
    sums_[head] += amount;
    kernel_.vertices[head].weight += amount;
}

std::vector<Vertex> EdgeShares::shift_from(std::span<const Vertex> piece, Weight excess) {
    std::vector<bool> is_member(kernel_.vertices.size());
    for (const Vertex member : piece) is_member[member] = true;
    std::vector<std::pair<Vertex, std::size_t>> unearned;
    for (const Vertex member : piece) {
        for (std::size_t arc = kernel_.starts[member]; arc < kernel_.starts[member + 1]; ++arc) {
            if (shares_[arc] > 0 && !is_member[kernel_.tails[arc]]) unearned.emplace_back(member, arc);
        }
    }
    std::vector<Vertex> ends;
    for (const auto& [member, arc] : unearned) {
        const Weight whole = kernel_.weight(arc);
        const Weight step = std::min({shares_[arc], whole / 2, excess / std::ssize(unearned) + whole / 64});
        add(member, arc, -step);
        add(kernel_.tails[arc], kernel_.opposites[arc], step);
        ends.insert(ends.end(), {member, kernel_.tails[arc]});
    }
    return ends;
}

void add_shares(std::span<ContractedVertex> vertices, std::span<const Weight> sums, int sign) {
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
        vertices[vertex].weight += sign * sums[vertex];
}

}  // namespace cutwork::pieces::search
