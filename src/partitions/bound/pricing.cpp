#include "partitions/bound/pricing.hpp"

#include <algorithm>
#include <cmath>

#include "cutwork/error.hpp"
#include "numbers/portable_math.hpp"

namespace cutwork::partitions {
namespace {

[[gnu::always_inline]] inline void add_share(std::span<const std::uint8_t> members, float share,
                                             float* __restrict held) {
    for (std::size_t vertex = 0; vertex < members.size(); ++vertex) held[vertex] += share * members[vertex];
}

}  // namespace

Pricing::Pricing(const Plan& plan, MemoryBudget& budget, Monitor& monitor)
    : budget_(budget),
      monitor_(monitor),
      tariff_(plan),
      annealer_(tariff_, monitor),
      prices_(plan.steps.size()),
      velocity_(plan.steps.size()) {
    const std::size_t bytes_a_part = 2 * plan.steps.size() + 160;
    capacity_ = static_cast<std::size_t>(std::min<std::uint64_t>(
                    std::min<std::uint64_t>(budget.limit() / 16, 1 << 26) / bytes_a_part, 3000)) +
                1;
    budget.set_aside(capacity_ * bytes_a_part);
}

void Pricing::add(Part part) {
    if (pool_.size() >= capacity_) thin_out();
    if (members_.insert(part.members).second) pool_.push_back(std::move(part));
}

void Pricing::thin_out() {
    std::ranges::stable_sort(pool_, {}, [&](const Part& part) { return tariff_.cost_of(part); });
    for (const std::size_t kept = pool_.size() * 2 / 3; pool_.size() > kept; pool_.pop_back())
        members_.erase(pool_.back().members);
}

const Part* Pricing::cheapest() const {
    const std::vector<const Part*> parts = contenders(0);
    return parts.empty() ? nullptr : parts.front();
}

std::vector<const Part*> Pricing::contenders(Cost margin) const {
    std::vector<Cost> costs(pool_.size());
    std::ranges::transform(pool_, costs.begin(), [&](const Part& part) { return tariff_.cost_of(part); });
    const Cost limit = costs.empty() ? 0 : std::ranges::min(costs) + margin;
    std::vector<const Part*> parts;
    for (std::size_t index = 0; index < costs.size(); ++index) {
        if (costs[index] <= limit) parts.push_back(&pool_[index]);
    }
    return parts;
}

double Pricing::hope() const {
    const Part* part = cheapest();
    if (part == nullptr) return 0;
    return static_cast<double>(tariff_.all_prices() +
                               tariff_.plan.problem.fewest_parts() * tariff_.cost_of(*part)) /
           (2 * tariff_.tick);
}

// Each part has a share that falls exponentially with its cost. A vertex's price rises if the parts that hold
// it have less than their due. The steps keep some momentum, as in Polyak's heavy ball.
void Pricing::climb(float softness, unsigned steps) {
    const auto parts = static_cast<float>(tariff_.plan.problem.parts);
    const auto vertices = static_cast<float>(prices_.size());
    const float stride = 0.7F * softness / vertices;
    const float dearest = 2 * Problem::most_ticks / vertices;
    const std::vector<const Part*> near = contenders(static_cast<Cost>(8 * softness) + tariff_.edge);
    std::vector<Cost> costs(near.size());
    std::vector<float> held(prices_.size());
    for (unsigned step = 0; step < steps && !near.empty(); ++step) {
        monitor_.poll();
        std::ranges::transform(near, costs.begin(), [&](const Part* part) { return tariff_.cost_of(*part); });
        const Cost least = std::ranges::min(costs);
        std::ranges::fill(held, 0);
        float total = 0;
        for (std::size_t index = 0; index < near.size(); ++index) {
            const float halvings = static_cast<float>(costs[index] - least) / softness;
            if (halvings > 12) continue;
            const auto share = static_cast<float>(numbers::portable_exp2(-halvings));
            total += share;
            detail::run_vectorised<add_share>(std::span(near[index]->members), share, held.data());
        }
        for (Vertex vertex = 0; vertex < prices_.size(); ++vertex) {
            velocity_[vertex] = 0.9F * velocity_[vertex] + stride * (1 - parts * held[vertex] / total);
            prices_[vertex] = std::clamp(prices_[vertex] + velocity_[vertex], -dearest, dearest);
            tariff_.prices[vertex] = static_cast<Cost>(std::lround(prices_[vertex]));
        }
    }
}

// Half of the tries from the pool are cool, so that the thin parts that only a table finds do not melt.
void Pricing::anneal_parts(unsigned sweeps) {
    constexpr int fresh_tries = 6;
    const std::vector<const Part*> near = contenders(2 * tariff_.edge);
    std::vector<Part> found;
    for (int attempt = 0; attempt < tries_a_round; ++attempt) {
        std::optional<Part> part = near.empty() || attempt < fresh_tries
                                       ? annealer_.cheap_part(annealer_.random_ball(), 1, sweeps)
                                       : annealer_.cheap_part(near[random_.below(near.size())]->members,
                                                              attempt % 2 == 0 ? 0.7F : 0.4F, sweeps);
        if (part) found.push_back(std::move(*part));
    }
    for (Part& part : found) add(std::move(part));
}

// More effort buys a narrower window, slower annealing and more rounds. The last rounds leave the prices
// alone, so that the pool is likely to have the cheapest part. With two parts no prices are better than none.
void Pricing::improve(double sweeps) {
    const Problem& problem = tariff_.plan.problem;
    tariff_.widen_to(problem.bounds.most / static_cast<Population>(std::clamp(sweeps / 128, 32.0, 256.0)));
    std::erase_if(pool_, [&](const Part& part) {
        return !tariff_.window.holds(part.population) && members_.erase(part.members) != 0;
    });
    const auto each = static_cast<unsigned>(std::sqrt(sweeps) / 4) + 1;
    const unsigned rounds = static_cast<unsigned>(sweeps) / (tries_a_round * each) + 1;
    const bool prices_help = problem.parts > 2 && problem.is_bounded() && rounds >= 12;
    for (unsigned round = 0; round < (prices_help ? rounds : rounds / 4 + 1); ++round) {
        const float done = static_cast<float>(round) / static_cast<float>(rounds);
        if (prices_help && round + 3 < rounds)
            climb(static_cast<float>(tariff_.edge) * (0.5F - 0.4F * done), std::min(each * 2 / 5, 24U));
        anneal_parts(each);
    }
}

// Each next part is the cheapest once the vertices that are taken already are charged for.
std::vector<const Part*> Pricing::sketch(std::size_t candidates) {
    std::vector<const Part*> near = contenders(3 * tariff_.edge);
    random_.shuffle(std::span(near));
    near.resize(std::min(near.size(), candidates));
    Tariff crowded = tariff_;
    const auto cost_of = [&](const Part* part) { return crowded.cost_of(*part); };
    std::vector<const Part*> parts;
    while (parts.size() < std::min<std::size_t>(tariff_.plan.problem.parts, near.size())) {
        parts.push_back(parts.empty() ? near.front() : std::ranges::min(near, {}, cost_of));
        for (Vertex vertex = 0; vertex < prices_.size(); ++vertex) {
            if (parts.back()->members[vertex] != 0)
                crowded.prices[vertex] = tariff_.prices[vertex] - tariff_.edge / 2;
        }
    }
    return parts;
}

std::optional<std::vector<std::uint32_t>> Pricing::compact_partition(unsigned sweeps) {
    const std::uint32_t parts = tariff_.plan.problem.parts;
    const float heat = 0.5F + 0.5F * random_.fraction();
    std::optional<std::vector<std::uint32_t>> labels =
        annealer_.compact_partition(sketch(4 * sweeps / parts), heat, sweeps);
    for (std::uint32_t part = 0; labels && part < std::min(parts, sweeps); ++part) {
        Members members(prices_.size());
        std::ranges::transform(*labels, members.begin(), [&](std::uint32_t label) { return label == part; });
        add(tariff_.part_of(std::move(members)));
    }
    return labels;
}

// A part may cost what the others leave if they are as cheap as can be. That least cost is not yet known, so
// it is guessed, and the table then tells how far it truly reaches.
std::optional<PerimeterBound> Pricing::tabulate(Ticks most, double work) {
    if (!tariff_.plan.problem.is_bounded()) {
        const auto entries = static_cast<double>(PerimeterBound::plain_entries(tariff_.plan));
        if (entries <= 8 * work && budget_.has_room(2 * entries * sizeof(Cost)))
            return PerimeterBound(tariff_, budget_, monitor_);
    }
    const Part* part = cheapest();
    const std::int64_t guess = part == nullptr ? 0 : tariff_.cost_of(*part) - tariff_.edge * 3 / 10;
    const std::int64_t parts = tariff_.plan.problem.fewest_parts();
    const std::int64_t for_all = 2 * std::int64_t{tariff_.tick} * most - tariff_.all_prices();
    const auto ceiling = static_cast<Cost>(std::clamp<std::int64_t>(
        std::max(for_all - (parts - 1) * guess, for_all / parts), -endless / 4, endless / 4));
    if (!budget_.has_room(RoughBound::bytes(tariff_.plan)) || member_sets(tariff_.plan.steps) > 4 * work)
        return std::nullopt;
    try {
        const std::optional<Beginnings> beginnings = Beginnings::find(
            tariff_, RoughBound(tariff_, part == nullptr ? tariff_.edge : part->perimeter, budget_, monitor_),
            ceiling, work, budget_, monitor_);
        if (!beginnings) return std::nullopt;
        PerimeterBound table(tariff_, *beginnings, ceiling, budget_, monitor_);
        const Cost limit = std::min(ceiling, table.least_of_new(0) + 2 * tariff_.edge);
        for (Part& cheap : table.cheapest_parts(tariff_, limit, capacity_ / 4)) add(std::move(cheap));
        return table;
    } catch (const MemoryLimitError&) {
        return std::nullopt;
    }
}

}  // namespace cutwork::partitions
