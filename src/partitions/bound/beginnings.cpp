#include "partitions/bound/beginnings.hpp"

namespace cutwork::partitions {
namespace {

struct ForwardPass {
    const Tariff& tariff;
    const RoughBound& rough;
    Cost ceiling;
    Monitor& monitor;
    StaircaseLayer from;
    StaircaseLayer to;
    Envelope envelope{Bands(tariff.window.most)};

    void begin_layer() {
        const Population breadth = tariff.window.most - tariff.window.least;
        to.clear();
        to.add(0, std::array{Stair{0, 0}, Stair{breadth + 1, endless}});
    }

    /// Makes the rows that come from those in [first, last) if the part `takes` the vertex. A vertex that
    /// does not stay leaves no trace in the set, so then both choices are made at once.
    [[gnu::always_inline]] void advance(const RankedStep& step, std::size_t index, std::size_t first,
                                        std::size_t last, bool takes) {
        const Population least = std::max<Population>(tariff.window.most - step.step.remaining, 0);
        for (std::size_t row = first; row < last;) {
            const RankSet members = step.after(from.members(row), takes);
            if (members != 0) envelope.reset(rough.allowance(index + 1, members, ceiling), least);
            for (; row < last && step.after(from.members(row), takes) == members; ++row) {
                if (row % 1024 == 0) monitor.poll();
                if (members == 0) continue;
                if (takes)
                    envelope.add(from.stairs(row), step.step.population, step.cost(from.members(row), true));
                if (!takes || !step.step.stays)
                    envelope.add(from.stairs(row), 0, step.cost(from.members(row), false));
            }
            if (members != 0 && !envelope.stairs().empty()) to.add(members, envelope.stairs());
        }
    }

    [[gnu::always_inline]] static void make_step(ForwardPass* pass, std::size_t index) {
        const RankedStep step(pass->tariff, index);
        const StaircaseLayer& from = pass->from;
        pass->begin_layer();
        for (std::size_t first = 0, last = 0; first < from.size(); first = last) {
            while (last < from.size() && step.run_of(from.members(last)) == step.run_of(from.members(first)))
                ++last;
            if (step.step.stays) pass->advance(step, index, first, last, false);
            pass->advance(step, index, first, last, true);
        }
    }
};

}  // namespace

Beginnings::Beginnings(const Tariff& tariff, Cost ceiling, MemoryBudget& budget)
    : bands_(tariff.window.most),
      bands_of_window_(bands_.of(std::min(tariff.window.most - tariff.window.least, bands_.most())) + 1),
      ceiling_(ceiling),
      grain_shift_(tariff.grain_shift()),
      layers_(budget),
      rows_(budget) {}

std::optional<Beginnings> Beginnings::find(const Tariff& tariff, const RoughBound& rough, Cost ceiling,
                                           double work, MemoryBudget& budget, Monitor& monitor) {
    Beginnings found(tariff, ceiling, budget);
    ForwardPass pass{tariff, rough, ceiling, monitor, StaircaseLayer(budget), StaircaseLayer(budget)};
    pass.begin_layer();
    Cost least = 0;
    for (std::size_t index = 0; index <= tariff.plan.steps.size(); ++index) {
        work -= static_cast<double>(pass.to.stair_count() + 8 * pass.to.size());
        if (work < 0) return std::nullopt;
        const Cost price = index == 0 ? 0 : tariff.prices[tariff.plan.steps[index - 1].vertex];
        least = detail::run_vectorised<record>(&found, &pass.to, least - std::max(price, 0));
        std::swap(pass.from, pass.to);
        if (index < tariff.plan.steps.size()) detail::run_vectorised<ForwardPass::make_step>(&pass, index);
    }
    return found;
}

Cost Beginnings::record(Beginnings* found, const StaircaseLayer* layer, Cost floor) {
    const std::size_t first = found->rows_.size();
    found->layers_.resize(found->layers_.size() + 1);
    found->layers_.span().back() = {first, floor};
    found->rows_.resize(first + layer->size());
    Cost least = endless;
    for (std::size_t index = 0; index < layer->size(); ++index) {
        const Profile profile = found->bands_.profile(layer->stairs(index));
        Row row{layer->members(index)};
        for (std::size_t band = 0; band < band_count; ++band) {
            const Cost grains = std::min((profile[band] - floor) >> found->grain_shift_, unreached - 1);
            row.grains[band] = static_cast<std::uint8_t>(profile[band] == endless ? unreached : grains);
            least = std::min(least, profile[band]);
        }
        found->rows_[first + index] = row;
    }
    return least;
}

// A part's population so far is below the window's top less what is to come, by at most the window's breadth.
Profile Beginnings::allowance(std::size_t step, std::size_t row) const {
    const std::span<const std::uint8_t> grains = rows_[row].grains;
    Profile allowance;
    for (std::size_t band = 0; band < band_count; ++band) {
        const std::uint8_t least =
            std::ranges::min(grains.subspan(band, std::min(bands_of_window_ + 1, band_count - band)));
        allowance[band] =
            least == unreached ? -endless : ceiling_ - layers_[step].floor - (least << grain_shift_);
    }
    return allowance;
}

}  // namespace cutwork::partitions
