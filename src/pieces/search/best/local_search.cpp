#include "pieces/search/best/local_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "core/run/split_mix.hpp"
#include "pieces/search/best/primal_heuristic.hpp"

namespace cutwork::pieces::search {
namespace {

class TreeAnnealer {
public:
    TreeAnnealer(const Kernel& kernel, std::span<const Vertex> piece, WorkCounter& work)
        : kernel_(kernel),
          work_(work),
          is_member_(kernel.vertices.size()),
          members_around_(kernel.vertices.size()),
          forest_(kernel.vertices.size()),
          scratch_forest_(kernel.vertices.size()) {
        for (std::size_t arc = 0; arc < kernel.tails.size(); ++arc)
            costs_.push_back(static_cast<double>(kernel.cost(arc)));
        for (const ContractedVertex& vertex : kernel.vertices)
            weights_.push_back(static_cast<double>(vertex.weight));
        for (const Vertex member : piece) {
            find_links(member);
            inner_.insert(inner_.end(), links_.begin(), links_.end());
            toggle(member);
        }
        std::ranges::sort(inner_, {}, &Link::cost);
        cost_ = span(forest_, no_vertex);
    }

    /// The heat is the loss that halves a move's chance. It falls from 12% of the tree's mean edge to 8%.
    std::vector<Vertex> run(unsigned rounds, SplitMix random, std::span<std::uint32_t> visits) {
        const double mean_edge = cost_ / static_cast<double>(members_.size());
        std::vector<Vertex> best = members_;
        double below_best = 0;
        for (unsigned round = 0; round < rounds; ++round) {
            const double heat = mean_edge * (0.12 - 0.04 * round / rounds);
            for (Vertex vertex = 0; vertex < is_member_.size(); ++vertex) {
                if (members_around_[vertex] == 0 || vertex == members_.front() ||
                    kernel_.vertices[vertex].required)
                    continue;
                const double allowed = heat * (std::countr_zero(random.next()) + double{random.fraction()});
                find_links(vertex);
                const double loss =
                    is_member_[vertex] != 0 ? loss_without(vertex, allowed) : loss_with(vertex);
                if (loss > allowed) continue;
                move(vertex);
                below_best += loss;
                if (below_best < 0) below_best = 0, best = members_;
            }
            for (const Vertex member : members_) ++visits[member];
        }
        return best;
    }

private:
    static constexpr Vertex no_vertex = UINT32_MAX;
    static constexpr double never = std::numeric_limits<double>::infinity();

    struct Link {
        double cost;
        Vertex one;
        Vertex other;
    };
    /// Kruskal's algorithm hangs the smaller set from the larger, at the cost of the edge that joins them.
    /// Paths are not compressed, so the forest is shallow and still tells when any two vertices were joined.
    struct Hook {
        double cost;
        Vertex parent;
        std::uint32_t size;
    };

    /// Sets `links_` to the vertex's edges to members, the cheapest first.
    void find_links(Vertex vertex) {
        links_.clear();
        for (std::size_t arc = kernel_.starts[vertex]; arc < kernel_.starts[vertex + 1]; ++arc) {
            if (is_member_[kernel_.tails[arc]] != 0)
                links_.push_back({costs_[arc], vertex, kernel_.tails[arc]});
        }
        if (links_.size() > 1)
            std::ranges::sort(links_, {}, [](const Link& link) { return std::pair(link.cost, link.other); });
        work_.spend(WorkCounter::call + 2 * kernel_.degree(vertex));
        work_.check();
    }

    /// The cost of the members' minimum spanning tree, or `never` if there is none within `most`.
    double span(std::vector<Hook>& forest, Vertex left_out, double most = never) {
        work_.spend(8 * inner_.size());
        for (const Vertex member : members_) forest[member] = {never, member, 1};
        std::size_t missing = members_.size() - (left_out == no_vertex ? 1 : 2);
        double sum = 0;
        for (auto link = inner_.begin(); link != inner_.end() && missing > 0; ++link) {
            auto [cost, one, other] = *link;
            if (sum + cost * static_cast<double>(missing) > most) break;
            if (one == left_out || other == left_out) continue;
            while (forest[one].parent != one) one = forest[one].parent;
            while (forest[other].parent != other) other = forest[other].parent;
            if (one == other) continue;
            if (forest[one].size < forest[other].size) std::swap(one, other);
            forest[one].size += forest[other].size;
            forest[other] = {cost, one, forest[other].size};
            sum += cost;
            --missing;
        }
        return missing == 0 ? sum : never;
    }

    /// The dearest edge on the tree's path between two members.
    [[nodiscard]] double bottleneck(Vertex one, Vertex other) const {
        double dearest = 0;
        for (; one != other; one = forest_[one].parent) {
            if (forest_[other].size < forest_[one].size) std::swap(one, other);
            dearest = std::max(dearest, forest_[one].cost);
        }
        return dearest;
    }

    /// Each link after the first closes a cycle, and replaces its dearest edge. A hub tries only its
    /// cheapest.
    double loss_with(Vertex vertex) {
        constexpr std::size_t most_links = 16;
        double loss = links_[0].cost - weights_[vertex];
        for (std::size_t next = 1; next < std::min(links_.size(), most_links); ++next) {
            double replaced = never;
            for (const Link& earlier : std::span(links_).first(next))
                replaced = std::min(replaced, bottleneck(earlier.other, links_[next].other));
            loss -= std::max(replaced - links_[next].cost, 0.0);
            work_.spend(10 * next);
        }
        return loss;
    }

    /// The tree's cost cannot fall by more than the vertex's cheapest link, which settles most moves.
    double loss_without(Vertex vertex, double allowed) {
        const double least = weights_[vertex] - links_[0].cost;
        if (least > allowed || links_.size() == 1) return least;
        const auto is_stranded = [&](const Link& link) { return members_around_[link.other] == 1; };
        if (std::ranges::any_of(links_, is_stranded)) return never;
        return weights_[vertex] + span(scratch_forest_, vertex, cost_ + allowed - weights_[vertex]) - cost_;
    }

    void toggle(Vertex vertex) {
        const bool joins = (is_member_[vertex] ^= 1U) != 0;
        for (const Vertex other : kernel_.neighbours(vertex)) members_around_[other] += joins ? 1 : -1;
        if (joins) return members_.push_back(vertex);
        std::erase(members_, vertex);
    }

    void move(Vertex vertex) {
        toggle(vertex);
        if (is_member_[vertex] != 0) {
            for (const Link& link : links_)
                inner_.insert(std::ranges::upper_bound(inner_, link.cost, {}, &Link::cost), link);
        } else {
            std::erase_if(inner_,
                          [&](const Link& link) { return link.one == vertex || link.other == vertex; });
        }
        cost_ = span(forest_, no_vertex);
    }

    const Kernel& kernel_;
    WorkCounter& work_;
    std::vector<double> costs_;    // By arc.
    std::vector<double> weights_;  // By vertex.
    std::vector<Vertex> members_;
    std::vector<std::uint8_t> is_member_;
    std::vector<std::int32_t> members_around_;
    std::vector<Link> inner_;  // All between members, the cheapest first.
    std::vector<Link> links_;
    std::vector<Hook> forest_;
    std::vector<Hook> scratch_forest_;
    double cost_ = 0;  // Of the members' tree.
};

}  // namespace

LocalSearch::LocalSearch(Kernel kernel, std::vector<Vertex> piece)
    : kernel_(std::move(kernel)), piece_(std::move(piece)), visits_(kernel_.vertices.size()) {}

std::optional<SteinerTree> LocalSearch::run_if_due(WorkCounter& work) {
    constexpr unsigned most_rounds = 1024;
    constexpr double head_start = 2e7;  // Most searches end within this, and need no help.
    const auto size = static_cast<double>(piece_.size());
    const double steps_a_round = 40 * static_cast<double>(kernel_.vertices.size()) + 4 * size * size;
    const double before = work.steps();
    if (2 * (steps_ + rounds_ * steps_a_round) > before - head_start) return std::nullopt;
    for (std::uint32_t& count : visits_) count -= count / 2;
    const SplitMix random(static_cast<std::uint64_t>(before));
    SteinerTree tree = pruned_spanning_tree(
        kernel_, TreeAnnealer(kernel_, piece_, work).run(rounds_, random, visits_), work);
    piece_ = tree.members;
    rounds_ = std::min(2 * rounds_, most_rounds);
    steps_ += work.steps() - before;
    return tree;
}

ContractedGraph LocalSearch::most_visited() const {
    std::vector<std::uint32_t> visits = visits_;
    for (const Vertex member : piece_) visits[member] = UINT32_MAX;
    std::vector<std::uint32_t> falling = visits;
    std::ranges::sort(falling, std::greater());
    const auto wanted = static_cast<std::size_t>(static_cast<double>(piece_.size()) * (1 + spare_share_));
    const std::uint32_t least = std::max(falling[std::min(wanted, falling.size() - 1)], 1U);
    ContractedGraph graph{.vertices = kernel_.vertices};
    graph.vertices[piece_.front()].required = true;
    for (Vertex vertex = 0; vertex < visits.size(); ++vertex) {
        if (visits[vertex] < least) graph.vertices[vertex].bound = -infinite_weight;
    }
    graph.edges = kernel_.edges_where([&](Vertex tail, std::size_t /*arc*/, Vertex head) {
        return std::min(visits[tail], visits[head]) >= least;
    });
    return graph;
}

void LocalSearch::end_trial(bool is_finished, double steps) {
    spare_share_ = std::min(spare_share_ * (is_finished ? 1.3 : 0.85), 4.0);
    steps_ += steps;
}

}  // namespace cutwork::pieces::search
