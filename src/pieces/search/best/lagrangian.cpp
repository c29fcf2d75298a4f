#include "pieces/search/best/lagrangian.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

namespace cutwork::pieces::search {
namespace {

/// The price of the *break item*: the vertex at which a greedy choice by weight for cost has to stop.
double break_price(const std::vector<double>& weights, const WholeBudget& limit) {
    std::vector<std::pair<double, Vertex>> ratios;
    for (Vertex vertex = 0; vertex < weights.size(); ++vertex) {
        if (limit.costs[vertex] > 0)
            ratios.emplace_back(weights[vertex] / static_cast<double>(limit.costs[vertex]), vertex);
    }
    std::ranges::make_heap(ratios);
    for (Weight used = 0; !ratios.empty(); ratios.pop_back()) {
        std::ranges::pop_heap(ratios);
        const auto [ratio, vertex] = ratios.back();
        if (ratio <= 0 && used >= limit.least) break;
        used += limit.costs[vertex];
        if (used >= (ratio > 0 ? limit.most : limit.least)) return ratio;
    }
    return 0;
}

std::optional<Relaxation> relax_as_it_is(Kernel& kernel, Weight refund, WorkCounter& work,
                                         double step_limit) {
    std::optional<DualSolution> dual = dual_ascent(kernel, work, step_limit);
    if (!dual) return std::nullopt;
    Vertex root = dual->root;
    Weight bound = dual->upper_bound;
    if (!kernel.vertices[root].required) {
        bound = -infinite_weight;
        for (Vertex index = 0; index < kernel.vertices.size(); ++index) {
            ContractedVertex& vertex = kernel.vertices[index];
            const Weight own = dual->moat_sums[index] - vertex.cost();
            vertex.bound = std::min(vertex.bound, own + refund);
            if (std::pair(own, vertex.weight) > std::pair(bound, kernel.vertices[root].weight))
                bound = own, root = index;
        }
    }
    SteinerTree piece = relaxed_piece(kernel, *dual, root, work);
    return Relaxation{.bound = bound + refund, .dual = std::move(*dual), .piece = std::move(piece)};
}

class LineSearch {
public:
    LineSearch(Kernel& kernel, Instance& instance, WorkCounter& work, double step_limit)
        : kernel_(kernel), instance_(instance), work_(work), step_limit_(step_limit) {}

    std::optional<Relaxation> run(const Multipliers& start) {
        std::optional<Relaxation> first = evaluate(start);
        if (!first) return std::nullopt;
        best_ = std::move(*first);
        for (std::size_t limit = instance_.limits().size(); limit-- > 0;) search_along(limit);
        charge(kernel_, best_.multipliers, instance_);
        add_shares(kernel_.vertices, best_.shares, 1);
        if (!disputed_.empty()) best_.disputed = std::move(disputed_);
        best_.is_settled = is_settled_;
        return std::move(best_);
    }

private:
    /// A relaxed piece, whose net weight is a linear function of one limit's price.
    struct Line {
        Weight price = 0;   // At which it was found.
        Weight weight = 0;  // At a price of 0.
        Weight amount = 0;
        Weight bound = 0;  // At that price.
        std::vector<Vertex> piece;
    };

    std::optional<Relaxation> evaluate(const Multipliers& multipliers) {
        std::optional<Relaxation> relaxation =
            relax(kernel_, charge(kernel_, multipliers, instance_), instance_.cutoff(), work_, step_limit_);
        if (!relaxation) return std::nullopt;
        relaxation->multipliers = multipliers;
        instance_.offer_if_allowed(kernel_, relaxation->piece.members);
        return relaxation;
    }

    [[nodiscard]] Line line_of(const Relaxation& relaxation, std::size_t limit) const {
        Line line{.price = relaxation.multipliers[limit].price,
                  .bound = relaxation.bound,
                  .piece = relaxation.piece.members};
        Usage usage(instance_);
        for (const Vertex member : line.piece) {
            line.weight += instance_.weights()[kernel_.vertices[member].originals];
            usage.add(kernel_.vertices[member].originals);
            if (member != line.piece.front())
                line.weight -= kernel_.cost(relaxation.piece.parent_arcs[member]);
            if (!relaxation.shares.empty()) line.weight += relaxation.shares[member];
        }
        for (std::size_t other = 0; other < instance_.limits().size(); ++other) {
            if (other != limit) line.weight -= relaxation.multipliers[other].price * usage[other];
        }
        line.amount = usage[limit];
        return line;
    }

    void search_along(std::size_t index) {
        constexpr int most_tries = 3;
        const WholeBudget& limit = instance_.limits()[index];
        Multipliers trial = best_.multipliers;
        auto& [price, step, least_step] = trial[index];
        std::optional<Line> over;
        std::optional<Line> under;
        Line line = line_of(best_, index);
        for (int tries = 0; best_.bound >= instance_.cutoff(); ++tries) {
            const bool is_over = line.amount > (price < 0 ? limit.least : limit.most);
            if (!is_over && line.amount >= (price > 0 ? limit.most : limit.least)) break;
            const Weight change = is_over ? step : -std::max(step, least_useful_fall(line, limit));
            (is_over ? over : under) = std::move(line);
            const bool is_bracketed = over && under;
            if (tries == most_tries) {
                if (!is_bracketed && price == best_.multipliers[index].price) is_settled_ = false;
                break;
            }
            price = is_bracketed ? price_between(*over, *under) : stepped(price, change, index);
            step = std::clamp(is_bracketed ? step / 2 : step + step / 2 + 1, least_step,
                              instance_.highest_price(index));
            std::optional<Relaxation> relaxation = evaluate(trial);
            if (!relaxation) break;
            line = line_of(*relaxation, index);
            if (relaxation->bound < best_.bound) best_ = std::move(*relaxation);
        }
        best_.multipliers[index].step = step;
        if (!over || !under || !disputed_.empty()) return;
        std::ranges::sort(over->piece);
        std::ranges::sort(under->piece);
        std::ranges::set_symmetric_difference(over->piece, under->piece, std::back_inserter(disputed_));
    }

    /// The bound cannot fall faster than the line of a piece that uses too little, so no price can prune
    /// until that line is under the cutoff (Polyak's step, 1969). The fall is capped, since the incumbent may
    /// be poor, and low prices are slow to evaluate.
    [[nodiscard]] Weight least_useful_fall(const Line& under, const WholeBudget& limit) const {
        if (under.price <= 0) return 0;
        const Weight to_cutoff = (under.bound - instance_.cutoff()) / (limit.most - under.amount);
        return std::min(to_cutoff + to_cutoff / 5, under.price / 5 * 3);
    }

    /// The bound has a corner at a price of 0, so a step stops there.
    [[nodiscard]] Weight stepped(Weight price, Weight step, std::size_t limit) const {
        const Weight highest = instance_.highest_price(limit);
        return std::clamp(price + step, price > 0 ? 0 : -highest, price < 0 ? 0 : highest);
    }

    /// The pieces come from a heuristic, so they may tie outside the interval, and then it is halved.
    [[nodiscard]] static Weight price_between(const Line& over, const Line& under) {
        const Weight tie = over.amount > under.amount
                               ? (over.weight - under.weight) / (over.amount - under.amount)
                               : over.price;
        return over.price < tie && tie < under.price ? tie : (over.price + under.price) / 2;
    }

    Kernel& kernel_;
    Instance& instance_;
    WorkCounter& work_;
    double step_limit_;
    Relaxation best_;
    std::vector<Vertex> disputed_;
    bool is_settled_ = true;
};

}  // namespace

Multipliers first_multipliers(const Instance& instance) {
    Multipliers multipliers{};
    std::vector<double> weights(instance.weights().begin(), instance.weights().end());
    const double mean =
        std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    double deviations = 0;
    for (const double weight : weights) deviations += std::abs(weight - mean);
    for (std::size_t index = instance.limits().size(); index-- > 0;) {
        const WholeBudget& limit = instance.limits()[index];
        const Weight highest = instance.highest_price(index);
        const auto whole = [&](double price) {
            return static_cast<Weight>(
                std::clamp(price, -static_cast<double>(highest), static_cast<double>(highest)));
        };
        const double price = break_price(weights, limit);
        const double scale =
            (deviations + std::abs(mean)) /
            std::accumulate(limit.costs.begin(), limit.costs.end(), 1.0,
                            [](double sum, Weight cost) { return sum + static_cast<double>(cost); });
        multipliers[index] = {
            .price = whole(price), .step = whole(scale / 8), .least_step = whole(scale / 256)};
        for (Vertex vertex = 0; vertex < weights.size(); ++vertex)
            weights[vertex] -= price * static_cast<double>(limit.costs[vertex]);
    }
    return multipliers;
}

Weight charge(Kernel& kernel, const Multipliers& multipliers, const Instance& instance) {
    for (ContractedVertex& vertex : kernel.vertices) vertex.weight = instance.weights()[vertex.originals];
    Weight refund = 0;
    for (std::size_t index = 0; index < instance.limits().size(); ++index) {
        const WholeBudget& limit = instance.limits()[index];
        const Weight price = multipliers[index].price;
        for (ContractedVertex& vertex : kernel.vertices)
            vertex.weight -= price * limit.costs[vertex.originals];
        refund += price * (price < 0 ? limit.least : limit.most);
    }
    return refund;
}

std::optional<Relaxation> relax(Kernel& kernel, Weight refund, Weight cutoff, WorkCounter& work,
                                double step_limit) {
    if (!kernel.has_positive_edges) return relax_as_it_is(kernel, refund, work, step_limit);
    constexpr int most_rounds = 12;
    EdgeShares shares(kernel);
    std::optional<Relaxation> best;
    for (int round = 0; round < most_rounds; ++round) {
        std::optional<Relaxation> next = relax_as_it_is(kernel, refund, work, step_limit);
        if (!next) break;
        next->shares = shares.sums();
        if (next->bound >= cutoff)
            next->disputed = shares.shift_from(next->piece.members, next->bound - cutoff);
        const bool is_last = next->disputed.empty();
        if (!best || next->bound < best->bound) best = std::move(next);
        if (is_last) break;
    }
    add_shares(kernel.vertices, shares.sums(), -1);
    if (best) add_shares(kernel.vertices, best->shares, 1);
    return best;
}

std::optional<Relaxation> relax_limits(Kernel& kernel, const Multipliers& start, Instance& instance,
                                       WorkCounter& work, double step_limit) {
    return LineSearch(kernel, instance, work, step_limit).run(start);
}

}  // namespace cutwork::pieces::search
