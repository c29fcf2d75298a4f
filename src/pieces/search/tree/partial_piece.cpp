#include "pieces/search/tree/partial_piece.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace cutwork::pieces::search {

PartialPiece::PartialPiece(const OrderedGraph& graph, Monitor& monitor)
    : graph_(&graph), adjacency_(graph.adjacency().data()), work_(monitor) {
    vertices_.reserve(graph.size());
    for (Position vertex = 0; vertex < graph.size(); ++vertex) {
        const auto degree = static_cast<std::uint32_t>(graph.neighbours(vertex).size());
        vertices_.push_back({graph.offset(vertex), degree, degree, 1});
    }
}

Branch PartialPiece::start_at(Position root, const Problem& problem) {
    rewind({});
    reserve(graph_->neighbours(root).size());
    move_floor(root + 1);
    Branch branch{.least = static_cast<std::uint32_t>(problem.min_size),
                  .most = static_cast<std::uint32_t>(problem.max_size),
                  .reach = graph_->reach(root) - 1,
                  .required_left = graph_->required()};
    extend(branch, root);
    return branch;
}

// Takes the vertices before `floor` out of the graph, and puts back those from it on. Each list of neighbours
// is in falling order, so the vertices that are out form its tail, and shortening `degree` hides them.
void PartialPiece::move_floor(Position floor) {
    assert(touched_.empty());
    while (floor_ != floor) {
        const bool leaves = floor_ < floor;
        const Position vertex = leaves ? floor_++ : --floor_;
        const std::uint32_t change = leaves ? UINT32_MAX : 1;
        set_free(vertex, !leaves);
        for (const Position neighbour : graph_->neighbours(vertex)) {
            vertices_[neighbour].degree += change;
            vertices_[neighbour].free_degree += change;
        }
        work_.spend_once(graph_->neighbours(vertex).size());
    }
}

void PartialPiece::extend(Branch& branch, Position vertex) {
    assert(branch.most > 0 && !is_free(vertex));
    assert(branch.last <= stack_.size());
    stacked_ = branch.last;
    reserve(free_degree(vertex));
    piece_.push_back(vertex);
    for (const Position next : neighbours(vertex)) {
        if (!is_free(next)) continue;
        stack_[stacked_++] = next;
        touch(next);
    }
    work_.spend(neighbours(vertex).size() + 2 * WorkCounter::call);
    branch.last = stacked_;
    branch.least -= branch.least > 0 ? 1 : 0;
    branch.most -= 1;
    branch.required_left -= graph_->is_required(vertex) ? 1 : 0;
}

void PartialPiece::touch(Position vertex) {
    assert(is_free(vertex) && vertex >= floor_);
    set_free(vertex, false);
    touched_.push_back(vertex);
    for (const Position neighbour : neighbours(vertex)) {
        assert(free_degree(neighbour) > 0);
        --vertices_[neighbour].free_degree;
    }
    work_.spend(2 * neighbours(vertex).size() + WorkCounter::call);
}

Branch PartialPiece::copy(const Branch& branch) {
    reserve(branch.width());
    Branch twin = branch;
    twin.first = stacked_;
    std::copy_n(stack_.data() + branch.first, branch.width(), stack_.data() + stacked_);
    stacked_ += branch.width();
    twin.last = stacked_;
    work_.spend(branch.width());
    return twin;
}

void PartialPiece::rewind(const Mark& mark) {
    assert(mark.taken <= piece_.size() && mark.touched <= touched_.size());
    for (; touched_.size() > mark.touched; touched_.pop_back()) {
        set_free(touched_.back(), true);
        for (const Position neighbour : neighbours(touched_.back())) ++vertices_[neighbour].free_degree;
    }
    piece_.resize(mark.taken);
    stacked_ = mark.stacked;
}

void PartialPiece::sort_busiest_first(const Branch& branch) {
    const std::span<Position> all = candidates(branch);
    std::sort(all.begin(), all.end(), [&](Position a, Position b) {
        return std::tuple(graph_->is_required(b), free_degree(b), a) <
               std::tuple(graph_->is_required(a), free_degree(a), b);
    });
    work_.spend_once(all.size() * WorkCounter::call);
}

void PartialPiece::reserve(std::size_t more) {
    if (stacked_ + more <= stack_.size()) return;
    const std::size_t size = 2 * (stacked_ + more);
    work_.require_memory(static_cast<double>((stack_.size() + size) * sizeof(Position)));
    stack_.resize(size);
}

}  // namespace cutwork::pieces::search
