#include "pieces/search/best/dual_ascent.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <utility>

namespace cutwork::pieces::search {
namespace {

/// Raises the moats' dual variables greedily. A moat's *cut* is the set of arcs that enter it, and the moat
/// with the smallest cut goes first, since it lowers the fewest reduced costs for the same gain.
class DualAscent {
public:
    DualAscent(const Kernel& kernel, WorkCounter& work, double step_limit)
        : kernel_(kernel),
          work_(work),
          step_limit_(step_limit),
          payers_(kernel.vertices.size(), no_payer),
          is_reached_(kernel.vertices.size()),
          is_inside_(kernel.vertices.size()),
          distances_(kernel.vertices.size(), infinite_weight) {
        dual_.root = kernel.root();
        dual_.moat_sums.resize(kernel.vertices.size());
        dual_.residual_prizes.resize(kernel.vertices.size());
        dual_.reduced_costs.reserve(kernel.tails.size());
        for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex) {
            dual_.reduced_costs.resize(kernel.starts[vertex + 1], kernel.vertices[vertex].cost());
            dual_.upper_bound += prize_of(vertex);
        }
        for (std::size_t arc = 0; arc < kernel.arc_weights.size(); ++arc)
            dual_.reduced_costs[arc] += kernel.cost(arc);
        work_.spend(20 * kernel.vertices.size() + 4 * kernel.tails.size());
    }

    std::optional<DualSolution> run() {
        pool_prizes(dual_.root);
        for (Vertex vertex = 0; vertex < kernel_.vertices.size(); ++vertex) pool_prizes(vertex);
        mark_reached(dual_.root);
        grow_all_moats();
        if (!kernel_.vertices[dual_.root].required) {
            phase_ = AscentPhase::pooling;
            grow_moat(dual_.root, SIZE_MAX);
            phase_ = AscentPhase::exhausting;
            grow_all_moats();
        }
        if (is_over_budget()) return std::nullopt;
        // What is left of a pool may be put down to any of its terminals, up to that terminal's own prize.
        std::vector<Weight> residual_prizes(kernel_.vertices.size());
        for (Vertex vertex = 0; vertex < kernel_.vertices.size(); ++vertex) {
            if (payers_[vertex] != no_payer)
                residual_prizes[vertex] = std::min(prize_of(vertex), dual_.residual_prizes[payers_[vertex]]);
        }
        dual_.residual_prizes = std::move(residual_prizes);
        return std::move(dual_);
    }

private:
    /// With a required root, the first phase is all. Without one, the moat sums are bounds only when every
    /// prize is used up, which the other two phases see to.
    enum class AscentPhase : std::uint8_t {
        rooted,      // A moat stops growing once saturated arcs lead into it from the root.
        pooling,     // The root's own moat grows, on the prizes of all terminals that share it.
        exhausting,  // Each moat grows until its prize is used up.
    };
    static constexpr Vertex no_payer = UINT32_MAX;

    [[nodiscard]] bool is_over_budget() const { return work_.steps() > step_limit_; }
    [[nodiscard]] Weight prize_of(Vertex vertex) const {
        return kernel_.vertices[vertex].is_terminal() ? kernel_.vertices[vertex].weight : 0;
    }

    /// Terminals with a free edge between them always have the same moat, so one of each cluster, its
    /// *payer*, holds all its prizes.
    void pool_prizes(Vertex payer) {
        if (payers_[payer] != no_payer || !kernel_.vertices[payer].is_terminal()) return;
        payers_[payer] = payer;
        Weight& pool = dual_.residual_prizes[payer];
        for (pending_.assign(1, payer); !pending_.empty();) {
            const Vertex vertex = pending_.back();
            pending_.pop_back();
            pool = kernel_.vertices[vertex].required ? infinite_weight : pool + prize_of(vertex);
            for (std::size_t arc = kernel_.starts[vertex]; arc < kernel_.starts[vertex + 1]; ++arc) {
                const Vertex other = kernel_.tails[arc];
                if (payers_[other] != no_payer || !kernel_.vertices[other].is_terminal() ||
                    kernel_.cost(arc) > 0)
                    continue;
                payers_[other] = payer;
                pending_.push_back(other);
            }
        }
    }

    /// Marks a vertex that the root reaches by saturated arcs, and all to which they lead from there.
    void mark_reached(Vertex start) {
        if (std::exchange(is_reached_[start], 1) != 0) return;
        for (pending_.assign(1, start); !pending_.empty();) {
            const Vertex vertex = pending_.back();
            pending_.pop_back();
            for (std::size_t arc = kernel_.starts[vertex]; arc < kernel_.starts[vertex + 1]; ++arc) {
                const Vertex next = kernel_.tails[arc];
                if (is_reached_[next] != 0 || dual_.reduced_costs[kernel_.opposites[arc]] > 0) continue;
                is_reached_[next] = 1;
                pending_.push_back(next);
            }
        }
    }

    void grow_all_moats() {
        VertexQueue<std::size_t> active;  // Terminals, by the last known size of their cut.
        for (Vertex vertex = 0; vertex < kernel_.vertices.size(); ++vertex) {
            if (dual_.residual_prizes[vertex] > 0) active.emplace(kernel_.degree(vertex), vertex);
        }
        while (!active.empty() && !is_over_budget()) {
            const Vertex vertex = active.top().second;
            active.pop();
            // A moat is rebuilt each time it is chosen, so let its cut pass the next smallest by a margin
            // before changing to that one.
            const std::size_t max_cut_size = active.empty() ? SIZE_MAX : active.top().first * 5 / 4;
            if (grow_moat(vertex, max_cut_size)) active.emplace(cut_size_, vertex);
        }
    }

    /// Rebuilds a terminal's moat, and then raises and extends it in turn. This is Dijkstra's algorithm
    /// backwards along the arcs: a vertex joins when the total rise equals its distance in reduced costs.
    /// Returns true if the terminal is still active, and stopped only because its cut passed `max_cut_size`.
    bool grow_moat(Vertex terminal, std::size_t max_cut_size) {
        Weight& prize = dual_.residual_prizes[terminal];
        raised_ = 0;
        cut_size_ = 0;
        label(terminal, 0);
        bool is_active = true;
        while (prize > 0 && (is_active = follow_saturated_arcs(terminal)) && cut_size_ <= max_cut_size) {
            work_.check();
            const Weight rise = heap_.empty() ? prize : std::min(prize, heap_.front().first - raised_);
            prize -= rise;
            raised_ += rise;
            while (!heap_.empty() &&
                   (heap_.front().first == raised_ || is_inside_[heap_.front().second] != 0)) {
                if (is_inside_[heap_.front().second] == 0) moat_.push_back(heap_.front().second);
                std::ranges::pop_heap(heap_, std::greater<>());
                heap_.pop_back();
                work_.spend(2 * WorkCounter::call);
            }
        }
        charge_moat();
        if (!is_active) mark_reached(terminal);
        return is_active && prize > 0;
    }

    /// Adds the tails of saturated arcs to the moat until its cut has none. Returns false if that connects
    /// the moat to the root in the rooted phase.
    bool follow_saturated_arcs(Vertex terminal) {
        for (; joined_ < moat_.size(); ++joined_) {
            const Vertex vertex = moat_[joined_];
            if (is_reached_[vertex] != 0 && phase_ == AscentPhase::rooted) return false;
            // The root reaches this terminal and it reaches the root, both along saturated arcs. So the two
            // have the same moat, and its prize can pay for raising that.
            if (is_reached_[vertex] != 0 && phase_ == AscentPhase::pooling && vertex != terminal)
                dual_.residual_prizes[terminal] += std::exchange(dual_.residual_prizes[vertex], 0);
            assert(is_inside_[vertex] == 0);
            is_inside_[vertex] = 1;
            for (std::size_t arc = kernel_.starts[vertex]; arc < kernel_.starts[vertex + 1]; ++arc) {
                const Vertex tail = kernel_.tails[arc];
                if (is_inside_[tail] != 0) {
                    --cut_size_;
                } else {
                    ++cut_size_;
                    label(tail, raised_ + dual_.reduced_costs[arc]);
                }
            }
            work_.spend(WorkCounter::call + 10 * kernel_.degree(vertex));
        }
        return true;
    }

    void label(Vertex vertex, Weight distance) {
        if (distance >= distances_[vertex]) return;
        if (distances_[vertex] == infinite_weight) labelled_.push_back(vertex);
        distances_[vertex] = distance;
        if (distance == raised_) return moat_.push_back(vertex);
        heap_.emplace_back(distance, vertex);
        std::ranges::push_heap(heap_, std::greater<>());
    }

    /// Takes from each arc the rise during which it was in the cut, and clears the moat.
    void charge_moat() {
        dual_.upper_bound -= raised_;
        for (const Vertex member : moat_) {
            is_inside_[member] = 0;
            const Weight joined_at = distances_[member];
            if (joined_at == raised_) continue;
            dual_.moat_sums[member] += raised_ - joined_at;
            for (std::size_t arc = kernel_.starts[member]; arc < kernel_.starts[member + 1]; ++arc) {
                dual_.reduced_costs[arc] -=
                    std::clamp(distances_[kernel_.tails[arc]], joined_at, raised_) - joined_at;
                assert(dual_.reduced_costs[arc] >= 0);
            }
        }
        for (const Vertex vertex : labelled_) distances_[vertex] = infinite_weight;
        work_.spend(4 * WorkCounter::call + 8 * labelled_.size());
        labelled_.clear();
        heap_.clear();
        moat_.clear();
        joined_ = 0;
    }

    const Kernel& kernel_;
    WorkCounter& work_;
    double step_limit_;
    DualSolution dual_;
    AscentPhase phase_ = AscentPhase::rooted;
    std::vector<Vertex> payers_;
    std::vector<std::uint8_t> is_reached_;  // Known to be reached from the root by saturated arcs.
    std::vector<Vertex> pending_;

    // The moat that is growing.
    std::vector<Vertex> moat_;  // The first `joined_` are inside, and the others are about to be.
    std::size_t joined_ = 0;
    std::vector<std::uint8_t> is_inside_;
    std::vector<Weight> distances_;  // Infinite but for the vertices in `labelled_`.
    std::vector<Vertex> labelled_;
    std::vector<std::pair<Weight, Vertex>> heap_;
    std::size_t cut_size_ = 0;
    Weight raised_ = 0;
};

}  // namespace

std::optional<DualSolution> dual_ascent(const Kernel& kernel, WorkCounter& work, double step_limit) {
    return DualAscent(kernel, work, step_limit).run();
}

}  // namespace cutwork::pieces::search
