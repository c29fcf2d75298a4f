#include "pieces/search/best/tree_knapsack.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>

namespace cutwork::pieces::search {
namespace {

constexpr double nothing = -std::numeric_limits<double>::infinity();

using Amounts = std::array<double, Instance::most_limits>;

/// A member of the tree. Required vertices are paid for in advance, and so use up nothing here.
struct Item {
    double weight = 0;
    double net_weight = 0;  // Less the multipliers' charges.
    Amounts amounts{};
    std::size_t end = 0;     // The first item after its subtree.
    bool is_needed = false;  // Its subtree holds the root or a required vertex.
};

/// Some items that have been taken.
struct Packing {
    double weight = 0;
    double net_weight = nothing;  // What the packings of one bucket are compared by.
    Amounts amounts{};
    std::size_t before = 0;  // The cell of the table that its last item was added to.
};

class TreeKnapsack {
public:
    TreeKnapsack(const Kernel& kernel, const SteinerTree& tree, const Instance& instance) {
        const std::span<const WholeBudget> limits = instance.limits();
        std::array<Weight, Instance::most_limits> prepaid{};
        std::vector<std::size_t> places(kernel.vertices.size());
        for (const Vertex member : tree.members) {
            const ContractedVertex& vertex = kernel.vertices[member];
            places[member] = items_.size();
            Item& item = items_.emplace_back(Item{static_cast<double>(instance.weights()[vertex.originals]),
                                                  static_cast<double>(vertex.weight)});
            if (items_.size() > 1 && kernel.has_edge_weights()) {
                item.weight += static_cast<double>(kernel.weight(tree.parent_arcs[member]));
                item.net_weight -= static_cast<double>(kernel.cost(tree.parent_arcs[member]));
            }
            item.end = items_.size();
            item.is_needed = vertex.required || items_.size() == 1;
            if (item.is_needed) last_needed_ = places[member];
            for (std::size_t limit = 0; limit < limits.size(); ++limit) {
                const Weight cost = limits[limit].costs[vertex.originals];
                if (vertex.required)
                    prepaid[limit] += cost;
                else
                    item.amounts[limit] = static_cast<double>(cost);
            }
        }
        for (std::size_t place = items_.size(); place-- > 1;) {
            Item& parent = items_[places[tree.parents[tree.members[place]]]];
            parent.end = std::max(parent.end, items_[place].end);
            parent.is_needed = parent.is_needed || items_[place].is_needed;
        }
        for (std::size_t limit = 0; limit < limits.size(); ++limit) {
            least_[limit] = static_cast<double>(limits[limit].least - prepaid[limit]);
            most_[limit] = static_cast<double>(limits[limit].most - prepaid[limit]);
        }
        choose_buckets(limits.size());
    }

    /// The places of the chosen items, rising.
    std::vector<std::size_t> solve(WorkCounter& work) {
        const std::size_t width = buckets_[0] * buckets_[1];
        table_.resize((items_.size() + 1) * width);
        work.spend(5 * table_.size() + 40 * items_.size());
        table_[0].net_weight = 0;
        for (std::size_t place = 0; place < items_.size(); ++place) {
            for (std::size_t bucket = 0; bucket < width; ++bucket) {
                const std::size_t cell = place * width + bucket;
                if (table_[cell].net_weight == nothing) continue;
                if (!items_[place].is_needed) keep(table_[cell], items_[place].end * width + bucket);
                take(place, cell, width);
            }
        }
        std::vector<std::size_t> chosen;
        if (best_.net_weight == nothing) return chosen;
        for (std::size_t cell = best_.before; cell >= width; cell = table_[cell].before)
            chosen.push_back(cell / width);
        chosen.push_back(0);
        std::ranges::reverse(chosen);
        return chosen;
    }

private:
    void choose_buckets(std::size_t limits) {
        constexpr std::size_t most_cells = 1 << 19;
        double room = static_cast<double>(std::clamp<std::size_t>(most_cells / items_.size(), 4, 512));
        for (std::size_t limit = 0; limit < limits; ++limit) {
            // Costs that take more values than there are items are costly to tell apart, and gain little by
            // it.
            const double values = std::min(most_[limit], static_cast<double>(items_.size())) + 1;
            const double buckets = std::max(std::min(values, room), 1.0);
            buckets_[limit] = static_cast<std::size_t>(buckets);
            scales_[limit] = static_cast<double>(buckets_[limit]) / (std::max(most_[limit], 0.0) + 1);
            room /= buckets;
        }
    }

    void keep(const Packing& packing, std::size_t cell) {
        if (packing.net_weight > table_[cell].net_weight) table_[cell] = packing;
    }

    void take(std::size_t place, std::size_t cell, std::size_t width) {
        const Item& item = items_[place];
        Packing packing{
            table_[cell].weight + item.weight, table_[cell].net_weight + item.net_weight, {}, cell};
        std::size_t bucket = 0;
        double shortfall = 0;
        for (std::size_t limit = 0; limit < Instance::most_limits; ++limit) {
            const double amount = packing.amounts[limit] = table_[cell].amounts[limit] + item.amounts[limit];
            if (amount > most_[limit]) return;
            shortfall += std::max(least_[limit] - amount, 0.0);
            bucket = bucket * buckets_[limit] +
                     std::min(static_cast<std::size_t>(static_cast<int>(amount * scales_[limit])),
                              buckets_[limit] - 1);
        }
        if (place >= last_needed_ &&
            std::pair(shortfall, -packing.weight) < std::pair(shortfall_, -best_.weight))
            best_ = packing, shortfall_ = shortfall;
        keep(packing, (place + 1) * width + bucket);
    }

    std::vector<Item> items_;
    std::size_t last_needed_ = 0;
    Amounts least_{};
    Amounts most_{};
    std::array<std::size_t, Instance::most_limits> buckets_{1, 1};
    Amounts scales_{};            // Buckets to a unit of each amount.
    std::vector<Packing> table_;  // For each item and bucket, the best packing from the items before it.
    Packing best_;
    double shortfall_ = -nothing;  // How far `best_` is below the limits.
};

}  // namespace

std::vector<Vertex> best_subtree(const Kernel& kernel, const SteinerTree& tree, const Instance& instance,
                                 WorkCounter& work) {
    std::vector<Vertex> piece;
    for (const std::size_t place : TreeKnapsack(kernel, tree, instance).solve(work))
        piece.push_back(tree.members[place]);
    return piece;
}

}  // namespace cutwork::pieces::search
