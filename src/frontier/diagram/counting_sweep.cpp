#include "frontier/diagram/counting_sweep.hpp"

#include <algorithm>

#include "frontier/diagram/semirings.hpp"
#include "frontier/diagram/sweeper.hpp"

namespace cutwork::frontier {

ValueTable CountingSweep::run(const stored::Checkpoints& checkpoints, MemoryBudget& budget,
                              detail::Monitor& monitor) const {
    const ExactCount exact;
    const Residue residue(modulus);
    const Semiring* semiring = modulus == 0 ? static_cast<const Semiring*>(&exact) : &residue;
    Sweeper sweeper(spec, semiring,
                    checkpoints.resume != nullptr ? codec.read(*checkpoints.resume)
                    : first_layer                 ? first_layer()
                                                  : root_layer(spec, semiring, budget),
                    budget, monitor);
    const stored::Snapshot snapshot = [&](ByteWriter& out) { codec.write(out, sweeper.layer()); };
    while (!sweeper.done()) {
        offer_if_stopped(checkpoints, snapshot, [&] {
            monitor.report(share_done(sweeper.layer()));
            sweeper.advance();
        });
        if (checkpoints.offer && !sweeper.done()) checkpoints.offer(snapshot, false);
    }
    return sweeper.layer().table;
}

GradeRange RecordLimits::read_grades(ByteReader& in) const {
    const auto size = static_cast<Grade>(in.number_below(grades.size() + 1));
    if (size == 0) return {};
    const auto first = static_cast<Grade>(in.number_below(grades.end - size + 1));
    in.require(first >= grades.begin, "a state is too small to be completed");
    return {first, first + size};
}

Count RecordLimits::read_count(ByteReader& in) const {
    Count value = in.count();
    in.require(value.bit_width() <= bits && (modulus == 0 || value < modulus), "a count is too large");
    return value;
}

LayerCodec layer_codec(const Spec& spec, const StateCodec& states, RecordLimits limits, MemoryBudget& budget,
                       detail::Monitor& monitor) {
    const auto write = [&spec, states](ByteWriter& out, const Layer& layer) {
        out.number(layer.step);
        out.number(layer.table.words);
        layer.for_each_state(spec.state_words(), [&](std::size_t index, Words state) {
            const GradeRange grades = layer.table.map.grades(index);
            out.number(grades.size());
            out.number(grades.begin);
            states.write(out, layer.step, state);
            for (Grade grade = grades.begin; grade < grades.end; ++grade)
                out.count(layer.table.at(index, grade));
        });
        out.number(0);
    };
    const auto read = [&spec, states, limits, &budget, &monitor](ByteReader& in) mutable {
        Layer layer(in.number_below(spec.steps() + 1), budget);
        const std::size_t words = layer.table.words = in.number_below(spec.steps() + 2);
        in.require(words == 1 || (words > 1 && limits.modulus == 0), "its counts have the wrong length");
        limits.bits = limits.modulus == 0 ? 64 * words - 1 : 64;  // An exact count keeps its top bit clear.
        std::vector<Word> state(spec.state_words());
        for (GradeRange grades; !(grades = limits.read_grades(in)).empty();) {
            if (layer.table.map.states % 1024 == 0) monitor.poll();
            const bool is_live = states.read(in, layer.step, state);
            const std::span<Word> values = is_live ? layer.append(state, grades) : std::span<Word>();
            for (std::size_t entry = 0; entry < grades.size(); ++entry) {
                const Count value = limits.read_count(in);
                if (is_live) std::ranges::copy(value.words(), &values[entry * words]);
            }
        }
        return layer;
    };
    return {write, read};
}

}  // namespace cutwork::frontier
