#include "pieces/sweep/general/layer_snapshot.hpp"

#include <algorithm>
#include <array>

namespace cutwork::pieces::sweep {
namespace {

/// The slots in use after `swept` steps, in the order in which their vertices were swept.
std::vector<unsigned> slots_in_order(const Schedule& schedule, std::size_t swept) {
    std::vector<unsigned> slots;
    for (SlotSet missing = schedule.frontier_before(swept).slots; missing != 0;) {
        const Step& step = schedule.steps()[--swept];
        if (!step.stays || (missing & slot_bit(step.slot)) == 0) continue;
        slots.push_back(step.slot);
        missing &= ~slot_bit(step.slot);
    }
    std::ranges::reverse(slots);
    return slots;
}

/// Sets `state` from a stored label for each of `slots`.
void pack_labels(const Frontier& frontier, std::span<const unsigned> slots,
                 std::span<const std::uint8_t> labels, unsigned width, std::span<Word> state) {
    std::array<std::uint64_t, most_slots + 1> head{};
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (labels[i] != 0) head[labels[i]] = std::max(head[labels[i]], frontier.exit_key(slots[i]));
    }
    with_format(width, [&](auto format) {
        Labels<format.blocks> in_slots{};
        for (std::size_t i = 0; i < slots.size(); ++i)
            in_slots.set(slots[i], static_cast<std::uint8_t>(head[labels[i]]));
        format.store(in_slots, state);
    });
}

void append_counts(Layer& layer, Words state, SizeRange sizes, std::span<const Count> counts) {
    const std::span<Word> values = layer.append(state, sizes);
    for (std::size_t i = 0; i < counts.size(); ++i)
        std::ranges::copy(counts[i].words(), &values[i * layer.table.words]);
}

}  // namespace

void write_layer(ByteWriter& out, const PieceSpec& spec, const Layer& layer) {
    const std::vector<unsigned> slots = slots_in_order(spec.schedule(), layer.step);
    const Frontier frontier = spec.schedule().frontier_before(layer.step);
    const ValueTable& table = layer.table;
    SnapshotHeader header{.swept = layer.step, .bits = std::min(64 * table.words, layer.step + 1)};
    for (const unsigned slot : slots) header.frontier.push_back(frontier.vertex[slot]);

    // Until the last required vertex, the finished state holds pieces that lack it and are yet to be dropped.
    const bool too_early = std::ranges::any_of(spec.schedule().steps().subspan(layer.step), &Step::required);
    const SizeRange wanted = spec.sizes().wanted();
    std::vector<Count> finished(wanted.size());
    SnapshotWriter writer(out, spec.sizes(), header);
    std::vector<std::uint8_t> labels(slots.size());
    layer.for_each_state(spec.state_words(), [&](std::size_t index, Words state) {
        const SizeRange sizes = table.map.grades(index);
        if (!is_finished(state)) {
            with_format(spec.schedule().width(), [&](auto format) {
                const auto in_slots = format.load(state);
                for (std::size_t i = 0; i < slots.size(); ++i) labels[i] = in_slots[slots[i]];
            });
            writer.state(labels, sizes, [&](Grade size) { return table.at(index, size); });
        } else if (!too_early) {
            for (Grade size = sizes.begin; size < sizes.end; ++size)
                finished[size - wanted.begin] = Count::from_words(table.at(index, size));
        }
    });
    writer.finish(finished);
}

Layer read_layer(SnapshotReader in, const PieceSpec& spec, MemoryBudget& budget, Monitor& monitor) {
    Layer layer(in.header().swept, budget);
    layer.table.words = in.words_of_a_count();
    const std::vector<unsigned> slots = slots_in_order(spec.schedule(), layer.step);
    const Frontier frontier = spec.schedule().frontier_before(layer.step);
    std::vector<Word> state(spec.state_words());
    while (const SnapshotReader::StoredState* stored = in.next()) {
        if (layer.table.map.states % 1024 == 0) monitor.poll();
        // After the last step only the empty set could be left, which is no piece.
        if (layer.step == spec.steps()) continue;
        pack_labels(frontier, slots, stored->labels, spec.schedule().width(), state);
        append_counts(layer, state, stored->window, stored->counts);
    }
    std::ranges::fill(state, finished_word);
    append_counts(layer, state, spec.sizes().wanted(), in.finished());
    return layer;
}

}  // namespace cutwork::pieces::sweep
