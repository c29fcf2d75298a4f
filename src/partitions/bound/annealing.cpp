#include "partitions/bound/annealing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "numbers/portable_math.hpp"

namespace cutwork::partitions {
namespace {

/// A partition whose vertices move one at a time.
struct MovingParts {
    MovingParts(const Problem& posed, std::vector<std::uint32_t> start)
        : problem(posed), labels(std::move(start)), populations(posed.parts), strangers(labels.size()) {
        for (Vertex vertex = 0; vertex < labels.size(); ++vertex) {
            populations[labels[vertex]] += problem.populations[vertex];
            for (const Vertex other : problem.graph.neighbours(vertex))
                strangers[vertex] += labels[other] != labels[vertex] ? 1 : 0;
        }
    }

    /// 1 if the move would cut the edge to `other`, and -1 if it would mend it.
    [[nodiscard]] Cost change_at(Vertex vertex, std::uint32_t to, Vertex other) const {
        return (labels[other] == labels[vertex] ? 1 : 0) - (labels[other] == to ? 1 : 0);
    }

    void move(Vertex vertex, std::uint32_t to) {
        for (const Vertex other : problem.graph.neighbours(vertex)) {
            strangers[other] += change_at(vertex, to, other);
            strangers[vertex] += change_at(vertex, to, other);
        }
        populations[labels[vertex]] -= problem.populations[vertex];
        populations[to] += problem.populations[vertex];
        labels[vertex] = to;
    }

    [[nodiscard]] bool is_within_bounds() const {
        return std::ranges::all_of(populations,
                                   [&](Population population) { return problem.bounds.holds(population); });
    }

    const Problem& problem;
    std::vector<std::uint32_t> labels;
    std::vector<Population> populations;
    std::vector<std::int32_t> strangers;  ///< By vertex, its neighbours in other parts.
};

}  // namespace

Annealer::Annealer(const Tariff& tariff, Monitor& monitor)
    : tariff_(tariff), problem_(tariff.plan.problem), monitor_(monitor), seen_(tariff.prices.size()) {
    noise_.resize(2 * seen_.size() + 256);
    for (std::size_t index = 0; index < noise_.size(); ++index) {
        const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(noise_.size());
        noise_[index] = static_cast<float>(-numbers::portable_log2(share) * std::numbers::ln2);
    }
    const auto vertices = static_cast<float>(seen_.size());
    const auto edge = static_cast<float>(tariff.edge);
    melting_point_ = 0.5F * edge * static_cast<float>(problem_.graph.edge_count()) / vertices;
    const float mean = std::max(static_cast<float>(problem_.everyone()) / vertices, 1.0F);
    stiffness_ =
        0.6F * edge / std::sqrt(vertices / static_cast<float>(problem_.fewest_parts())) / (mean * mean);
}

float Annealer::strain(Population population, PopulationRange window, float stiffness) {
    const auto outside =
        static_cast<float>(std::max({window.least - population, population - window.most, Population{0}}));
    return stiffness * outside * outside;
}

const float* Annealer::noise() {
    if (random_.below(64) == 0) {
        monitor_.poll();
        random_.shuffle(std::span(noise_));
    }
    return noise_.data() + random_.below(noise_.size() - seen_.size());
}

Members Annealer::random_ball() {
    Members members(seen_.size());
    std::vector<Vertex> ball;
    ++stamp_;
    const auto reach = [&](Vertex vertex) {
        if (std::exchange(seen_[vertex], stamp_) != stamp_) ball.push_back(vertex);
    };
    for (int centres = random_.below(4) == 0 ? 2 : 1; centres > 0; --centres)
        reach(static_cast<Vertex>(random_.below(seen_.size())));
    std::size_t size = 0;
    for (Population population = 0; size < ball.size() && (size == 0 || population < tariff_.window.least);
         ++size) {
        members[ball[size]] = 1;
        population += problem_.populations[ball[size]];
        std::ranges::for_each(problem_.graph.neighbours(ball[size]), reach);
    }
    return members;
}

std::optional<Part> Annealer::cheap_part(const Members& start, float heat, unsigned sweeps) {
    const std::size_t vertices = seen_.size();
    // By vertex: what the cost would gain if it changed sides, and 1 if it would join or -1 if it would
    // leave.
    std::vector<Cost> gains(vertices);
    std::vector<Cost> ways(vertices, 1);
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
        gains[vertex] = -tariff_.prices[vertex];
        problem_.for_each_edge(vertex, [&](Vertex /*other*/, Ticks ticks) {
            gains[vertex] += tariff_.tick * static_cast<Cost>(ticks);
        });
    }
    Cost cost = 0;
    Population population = 0;
    const auto flip = [&](Vertex vertex) {
        cost += gains[vertex];
        population += ways[vertex] * problem_.populations[vertex];
        gains[vertex] = -gains[vertex];
        const Cost change = 2 * tariff_.tick * (ways[vertex] = -ways[vertex]);
        problem_.for_each_edge(vertex, [&](Vertex other, Ticks ticks) {
            gains[other] += ways[other] * change * static_cast<Cost>(ticks);
        });
    };
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
        if (start[vertex] != 0) flip(vertex);
    }

    Cost least = endless;
    std::vector<Cost> cheapest;
    for (unsigned sweep = 0; sweep < sweeps; ++sweep) {
        const float done = static_cast<float>(sweep) / static_cast<float>(sweeps);
        const float temperature = melting_point_ * (heat + (0.3F - heat) * done);
        const float* const allowed = noise();
        float strained = strain(population, tariff_.window, stiffness_);
        for (Vertex vertex = 0; vertex < vertices; ++vertex) {
            const float slack = temperature * allowed[vertex] + strained - static_cast<float>(gains[vertex]);
            if (slack < 0) continue;
            const float after =
                strain(population + ways[vertex] * problem_.populations[vertex], tariff_.window, stiffness_);
            if (slack < after) continue;
            flip(vertex);
            strained = after;
            if (cost < least && tariff_.window.holds(population)) least = cost, cheapest = ways;
        }
    }
    if (std::ranges::count(cheapest, -1) == 0) return std::nullopt;
    Members members(vertices);
    std::ranges::transform(cheapest, members.begin(), [](Cost way) { return way < 0; });
    return tariff_.part_of(std::move(members));
}

// The parts grow at once from a vertex each, first within the sketch and then anywhere. A component that is
// left without one keeps a label of no part.
std::vector<std::uint32_t> Annealer::grow_parts(std::span<const Part* const> sketch) {
    std::vector<Vertex> seeds(seen_.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    random_.shuffle(std::span(seeds));
    const std::uint32_t none = problem_.parts;
    std::vector<std::uint32_t> labels(seeds.size(), none);
    const auto is_sketched = [&](std::uint32_t part, Vertex vertex) {
        return part < sketch.size() && sketch[part]->members[vertex] != 0;
    };
    queue_.clear();
    for (std::uint32_t part = 0, next = 0; part < problem_.parts; ++part) {
        auto seed = std::ranges::find_if(seeds, [&](Vertex vertex) {
            return part >= sketch.size() || (is_sketched(part, vertex) && labels[vertex] == none);
        });
        while (seed == seeds.end() || labels[*seed] != none) seed = seeds.begin() + next++;
        labels[*seed] = part;
        queue_.push_back(*seed);
    }
    for (const bool anywhere : {false, true}) {
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            const std::uint32_t part = labels[queue_[next]];
            for (const Vertex other : problem_.graph.neighbours(queue_[next])) {
                if (labels[other] == none && (anywhere || is_sketched(part, other)))
                    labels[other] = part, queue_.push_back(other);
            }
        }
    }
    return labels;
}

bool Annealer::can_leave(Vertex vertex, std::span<const std::uint32_t> labels) {
    constexpr std::size_t farthest = 40;
    const std::uint64_t wanted = ++stamp_;
    const std::uint64_t met = seen_[vertex] = ++stamp_;
    std::size_t unmet = 0;
    queue_.clear();
    for (const Vertex other : problem_.graph.neighbours(vertex)) {
        if (labels[other] != labels[vertex]) continue;
        seen_[other] = queue_.empty() ? met : wanted;
        queue_.empty() ? queue_.push_back(other) : void(++unmet);
    }
    for (std::size_t next = 0; unmet != 0 && next < std::min(queue_.size(), farthest); ++next) {
        for (const Vertex other : problem_.graph.neighbours(queue_[next])) {
            if (labels[other] != labels[vertex] || seen_[other] == met) continue;
            unmet -= std::exchange(seen_[other], met) == wanted ? 1 : 0;
            queue_.push_back(other);
        }
    }
    return unmet == 0 && !queue_.empty();
}

std::optional<std::vector<std::uint32_t>> Annealer::compact_partition(std::span<const Part* const> sketch,
                                                                      float heat, unsigned sweeps) {
    std::vector<std::uint32_t> start = grow_parts(sketch);
    if (std::ranges::max(start) == problem_.parts) return std::nullopt;
    MovingParts parts(problem_, std::move(start));
    const std::vector<std::uint32_t>& labels = parts.labels;
    const std::vector<Population>& populations = parts.populations;
    const PopulationRange bounds = problem_.bounds;
    Cost cost = 0;
    Cost least = endless;
    std::optional<std::vector<std::uint32_t>> best;
    for (unsigned sweep = 0; sweep < sweeps; ++sweep) {
        const float done = static_cast<float>(sweep) / static_cast<float>(sweeps);
        const float temperature = melting_point_ * (heat + (0.25F - heat) * done);
        const float stiffness = stiffness_ * (0.3F + 10 * done * done * done);
        const float* const allowed = noise();
        for (Vertex vertex = 0; vertex < labels.size(); ++vertex) {
            if (parts.strangers[vertex] == 0) continue;
            const std::span<const Vertex> neighbours = problem_.graph.neighbours(vertex);
            const std::uint32_t from = labels[vertex];
            const std::uint32_t to = labels[neighbours[random_.below(neighbours.size())]];
            if (to == from) continue;
            Cost gain = 0;
            problem_.for_each_edge(vertex, [&](Vertex other, Ticks ticks) {
                gain += tariff_.tick * static_cast<Cost>(ticks) * parts.change_at(vertex, to, other);
            });
            const Population moved = problem_.populations[vertex];
            const float strained = strain(populations[from] - moved, bounds, stiffness) +
                                   strain(populations[to] + moved, bounds, stiffness) -
                                   strain(populations[from], bounds, stiffness) -
                                   strain(populations[to], bounds, stiffness);
            if (static_cast<float>(gain) + strained > temperature * allowed[vertex] ||
                !can_leave(vertex, labels))
                continue;
            parts.move(vertex, to);
            cost += gain;
            if (cost < least && parts.is_within_bounds()) least = cost, best = labels;
        }
    }
    return best;
}

}  // namespace cutwork::partitions
