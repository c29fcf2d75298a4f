#pragma once

// The one loop that counts a spec's paths, saves its layer between two steps and resumes from it.
//
// A stored layer is a *record* for each state, and then a 0. A record has the number of the state's grades,
// the first of them, the state in its problem's own terms, and a count for each grade. docs/stored-files.md
// gives the bytes of each problem's states.

#include <functional>

#include "cutwork/detail/monitor.hpp"
#include "frontier/diagram/layer.hpp"
#include "stored/checkpoints.hpp"

namespace cutwork::frontier {

using stored::ByteReader;
using stored::ByteWriter;

struct LayerCodec {
    std::function<void(ByteWriter&, const Layer&)> write;
    std::function<Layer(ByteReader&)> read;  ///< Throws `InputError` if the bytes are unsound.
};

struct CountingSweep {
    const Spec& spec;
    Word modulus = 0;                    ///< 0 for exact counts.
    std::function<Layer()> first_layer;  ///< By default the root.
    LayerCodec codec;
    /// Is shown each layer before its step, and returns the share of the sweep's time that has passed.
    std::function<double(const Layer&)> share_done;

    /// The counts of the last layer. It runs on the monitor's threads.
    [[nodiscard]] ValueTable run(const stored::Checkpoints& checkpoints, MemoryBudget& budget,
                                 detail::Monitor& monitor) const;
};

/// What the records of a sound layer may hold. Reading anything else throws `InputError`.
struct RecordLimits {
    GradeRange grades;
    Word modulus = 0;
    std::size_t bits = 0;  ///< Of a count.

    /// Opens a record. Empty after the last.
    [[nodiscard]] GradeRange read_grades(ByteReader& in) const;
    [[nodiscard]] Count read_count(ByteReader& in) const;
};

/// How the states of the layer before a step are stored.
struct StateCodec {
    std::function<void(ByteWriter&, std::size_t step, Words state)> write;
    /// Returns false for a state that leads to no solution, which is left out.
    std::function<bool(ByteReader&, std::size_t step, std::span<Word> state)> read;
};

/// For layers that are stored as the step, the number of words in a count, and the records. Those words set
/// the `bits` of the limits.
[[nodiscard]] LayerCodec layer_codec(const Spec& spec, const StateCodec& states, RecordLimits limits,
                                     MemoryBudget& budget, detail::Monitor& monitor);

}  // namespace cutwork::frontier
