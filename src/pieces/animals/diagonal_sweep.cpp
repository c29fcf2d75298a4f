#include "pieces/animals/diagonal_sweep.hpp"

#include <algorithm>

#include "frontier/diagram/counting_sweep.hpp"
#include "frontier/diagram/semirings.hpp"

namespace cutwork::pieces::animals {
namespace {

/// docs/stored-files.md gives the bytes.
frontier::StateCodec state_codec(const DiagonalSpec& spec) {
    using StoredState = DiagonalState<std::uint32_t>;
    const auto write = [](ByteWriter& out, std::size_t /*step*/, frontier::Words words) {
        const auto [diagonal, extra] = StoredState::load(words);
        for (const auto field : {diagonal.cells, diagonal.opens, diagonal.closes, extra}) out.number(field);
    };
    const auto read = [past = slot_bit(spec.slots())](ByteReader& in, std::size_t /*step*/,
                                                      std::span<frontier::Word> words) {
        const auto field = [&](std::uint64_t bound) {
            return static_cast<std::uint32_t>(in.number_below(bound));
        };
        const StoredState state{{field(past), field(past), field(past)}, field(std::uint64_t{1} << 32U)};
        in.require(state.diagonal.is_well_formed(), "a state's links do not match");
        std::ranges::copy(state.words(), words.begin());
        return true;
    };
    return {write, read};
}

}  // namespace

std::vector<Count> sweep_diagonals(const DiagonalSpec& spec, std::uint64_t modulus, double expected_bytes,
                                   const Checkpoints& checkpoints, Monitor& monitor) {
    // The layers grow until about half of the rows are swept, and then dwindle.
    const auto share_done = [&](const frontier::Layer& layer) {
        const double x =
            std::min(1.45 * static_cast<double>(layer.step) / static_cast<double>(spec.steps()), 1.0);
        return x * x * x * (4 - 3 * x) / 2 + x * x * (3 - 2 * x) / 2;
    };
    const frontier::GradeRange sizes{0, static_cast<frontier::Grade>(spec.size() + 1)};
    frontier::MemoryBudget budget(monitor.memory_limit(), expected_bytes);
    const frontier::CountingSweep sweep{
        spec, modulus, [&] { return spec.first_layer(budget, monitor); },
        layer_codec(spec, state_codec(spec), {sizes, modulus}, budget, monitor), share_done};
    return counts_by_grade(sweep.run(checkpoints, budget, monitor), sizes);
}

}  // namespace cutwork::pieces::animals
