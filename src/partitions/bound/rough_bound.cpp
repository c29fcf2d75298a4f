#include "partitions/bound/rough_bound.hpp"

#include <cmath>
#include <cstring>

namespace cutwork::partitions {

/// One step of the dynamic programme, which goes from the last step back.
struct RoughBound::Pass {
    Buffer<Lanes> later;  ///< By set of members after the step. The empty set is a part that has closed.
    Buffer<Lanes> costs;
    Lanes credit{};  ///< For the population of the step's vertex.
    Lanes floor{};   ///< The least of `later`.

    [[gnu::always_inline]] static void fill(Pass* pass, const RankedStep* step, RankSet first, RankSet last,
                                            Grains* grains, Lanes floor, unsigned grain_shift) {
        using Costs = detail::Vector<Cost, rates>;
        Costs base;
        Costs credit;
        Costs least;
        std::memcpy(&base, &floor, sizeof base);
        std::memcpy(&credit, &pass->credit, sizeof credit);
        std::memcpy(&least, &pass->floor, sizeof least);
        const Lanes* const later = pass->later.data();
        Lanes* const costs = pass->costs.data();
        for (RankSet members = first; members < last; ++members) {
            Costs left;
            Costs taken;
            std::memcpy(&left, later + step->after(members, false), sizeof left);
            std::memcpy(&taken, later + step->after(members, true), sizeof taken);
            left += step->cost(members, false);
            taken += step->cost(members, true) - credit;
            const Costs cost = left < taken ? left : taken;
            std::memcpy(costs + members, &cost, sizeof cost);
            least = cost < least ? cost : least;
            const Costs above = (cost - base) >> static_cast<Cost>(grain_shift);
            const auto bytes = __builtin_convertvector(above < UINT8_MAX ? above : UINT8_MAX,
                                                       detail::Vector<std::uint8_t, rates>);
            std::memcpy(grains + members, &bytes, sizeof bytes);
        }
        std::memcpy(&pass->floor, &least, sizeof least);
    }
};

double RoughBound::bytes(const Plan& plan) {
    return member_sets(plan.steps) * sizeof(Grains) +
           std::ldexp(2.0 * sizeof(Lanes), static_cast<int>(plan.width));
}

RoughBound::RoughBound(const Tariff& tariff, Cost perimeter, MemoryBudget& budget, Monitor& monitor)
    : grain_shift_(tariff.grain_shift()), layers_(budget), grains_(budget) {
    const Plan& plan = tariff.plan;
    const Bands bands(tariff.window.most);
    const auto everyone = static_cast<double>(plan.steps[0].population + plan.steps[0].remaining + 1);
    const double unit =
        std::min(perimeter / static_cast<double>(bands.most() + 1), Problem::most_ticks / everyone);
    constexpr std::array<double, rates> shares = {-1, -0.5, -0.25, -0.1, 0.05, 0.2, 0.4, 0.8};
    const auto charge = [&](std::size_t rate, Population population) {
        return shares[rate] * unit * static_cast<double>(population);
    };
    for (std::size_t rate = 0; rate < rates; ++rate) {
        for (std::size_t band = 0; band < band_count; ++band) {
            const Population end = std::min(bands.start(band + (shares[rate] < 0 ? 0 : 1)), bands.most());
            charges_[rate][band] = static_cast<Cost>(std::floor(charge(rate, bands.most() - end))) - 1;
        }
    }

    layers_.assign(plan.steps.size() + 1, {});
    grains_.reset(static_cast<std::size_t>(member_sets(plan.steps)));
    grains_[0] = {};
    Pass pass{Buffer<Lanes>(budget), Buffer<Lanes>(budget)};
    pass.later.assign(1, {});
    for (std::size_t index = plan.steps.size(); index-- > 0;) {
        const RankedStep step(tariff, index);
        LayerStart& layer = layers_[index];
        layer.first = layers_[index + 1].first + pass.later.size();
        for (std::size_t rate = 0; rate < rates; ++rate) {
            pass.credit[rate] = static_cast<Cost>(std::ceil(charge(rate, step.step.population)));
            layer.floor[rate] =
                pass.floor[rate] - std::max(tariff.prices[step.step.vertex] + pass.credit[rate], 0);
        }
        pass.floor = {};
        pass.costs.reset(step.sets());
        pass.costs[0] = {};
        constexpr std::size_t sets_a_poll = 1 << 18;
        for (std::size_t first = 1; first < step.sets(); first += sets_a_poll) {
            monitor.poll();
            detail::run_vectorised<Pass::fill>(
                &pass, &step, static_cast<RankSet>(first),
                static_cast<RankSet>(std::min(first + sets_a_poll, step.sets())), &grains_[layer.first],
                layer.floor, grain_shift_);
        }
        std::swap(pass.later, pass.costs);
    }
}

Profile RoughBound::allowance(std::size_t step, RankSet members, Cost ceiling) const {
    const LayerStart& layer = layers_[step];
    const Grains& grains = grains_[layer.first + members];
    Profile allowance;
    allowance.fill(endless / 2);
    for (std::size_t rate = 0; rate < rates; ++rate) {
        const Cost left = ceiling - layer.floor[rate] - static_cast<Cost>(grains[rate] << grain_shift_);
        for (std::size_t band = 0; band < band_count; ++band)
            allowance[band] = std::min(allowance[band], left - charges_[rate][band]);
    }
    return allowance;
}

}  // namespace cutwork::partitions
