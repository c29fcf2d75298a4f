#pragma once

// The component labels of frontier-based search, which say which vertices of the frontier belong together.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/platform/vectors.hpp"
#include "frontier/diagram/spec.hpp"
#include "frontier/order/slots.hpp"

namespace cutwork::frontier {

/// A byte for each of 16 slots, in one vector register.
using Block = std::uint8_t __attribute__((vector_size(16)));
inline constexpr unsigned slots_per_block = sizeof(Block);
using BlockWords = Word __attribute__((vector_size(sizeof(Block))));

/// `byte` in every slot. Left to itself, g++ spreads a byte by way of memory, which stalls.
[[nodiscard]] inline Block spread(std::uint32_t byte) {
    using Quarters = std::uint32_t __attribute__((vector_size(sizeof(Block))));
    return std::bit_cast<Block>(Quarters{} + byte * 0x01010101U);
}

/// The blocks of a state: 1, 2 or 4.
[[nodiscard]] constexpr unsigned blocks_for(unsigned width) {
    return std::bit_ceil((width + slots_per_block - 1) / slots_per_block);
}

/// The words that a state's labels take. Up to a width of 15 a label fits half a byte, and one word holds
/// all.
[[nodiscard]] constexpr unsigned words_for(unsigned width) {
    return width < slots_per_block ? 1 : 2 * blocks_for(width);
}

/// A label for each slot: 0 if its vertex is not taken, else one more than the slot of its fragment's
/// *head*, the member that leaves the frontier last. So equal states have equal bytes with no relabelling,
/// and a fragment is cut off for good exactly when a vertex that bears its own label leaves.
template <unsigned Blocks>
struct Labels {
    std::array<Block, Blocks> blocks;

    [[nodiscard]] static Labels mask_of(SlotSet slots) {
        Labels mask{};
        for_each_slot(slots, [&](unsigned slot) { mask.set(slot, 0xFF); });
        return mask;
    }

    [[nodiscard]] std::uint8_t operator[](unsigned slot) const {
        return reinterpret_cast<const std::uint8_t*>(blocks.data())[slot];
    }

    void set(unsigned slot, std::uint8_t label) {
        reinterpret_cast<std::uint8_t*>(blocks.data())[slot] = label;
    }

    [[nodiscard]] bool empty() const {
        Block any = blocks[0];
        for (unsigned i = 1; i < Blocks; ++i) {
            any |= blocks[i];
        }
        const auto words = std::bit_cast<BlockWords>(any);
        return (words[0] | words[1]) == 0;
    }

    /// The slots at which the two have the same label.
    [[nodiscard]] SlotSet slots_matching(const Labels& other) const {
        SlotSet slots = 0;
        for (unsigned i = 0; i < Blocks; ++i) {
            const auto matches = std::bit_cast<detail::Vector<char, 16>>(blocks[i] == other.blocks[i]);
            slots |= SlotSet{detail::bits_of(matches)} << slots_per_block * i;
        }
        return slots;
    }

    [[nodiscard]] static Labels filled_with(std::uint8_t label) {
        Labels labels;
        labels.blocks.fill(spread(label));
        return labels;
    }
};

/// How the labels of a frontier are held in a state. `Packed` puts two of them in each byte.
template <unsigned Blocks, bool Packed>
struct LabelFormat {
    static constexpr unsigned blocks = Blocks;

    [[nodiscard]] static Labels<Blocks> load(Words state) {
        Labels<Blocks> labels;
        if constexpr (Packed) {
            constexpr Word low_halves = 0x0F0F0F0F0F0F0F0F;
            labels.blocks[0] = std::bit_cast<Block>(BlockWords{state[0], state[0] >> 4U} & low_halves);
        } else {
            std::memcpy(&labels, state.data(), sizeof(labels));
        }
        return labels;
    }

    static void store(const Labels<Blocks>& labels, std::span<Word> state) {
        for (unsigned i = 0; i < Blocks; ++i) {
            const auto words = std::bit_cast<BlockWords>(labels.blocks[i]);
            state[2 * i] = Packed ? words[0] | words[1] << 4U : words[0];
            if constexpr (!Packed) state[2 * i + 1] = words[1];
        }
    }
};

/// Calls `action` with the `LabelFormat` of a frontier of this width.
template <class Action>
void with_format(unsigned width, Action action) {
    if (words_for(width) == 1) return action(LabelFormat<1, true>{});
    if (blocks_for(width) == 1) return action(LabelFormat<1, false>{});
    return blocks_for(width) == 2 ? action(LabelFormat<2, false>{}) : action(LabelFormat<4, false>{});
}

}  // namespace cutwork::frontier
