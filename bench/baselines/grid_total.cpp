// Counts the pieces of a square grid by a frontier sweep with a hash table. It counts modulo 2^64, which
// spares it the long arithmetic that cutwork does.
//
// usage: baseline_grid_total SIDE

#include <bit>
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

/// Four bits for the last cell of each column: 0 if it is not taken, or else the label of its component.
using Frontier = std::uint64_t;
constexpr Frontier ones = 0x1111'1111'1111'1111;
constexpr Frontier joined = 15;

/// The lowest bit of each column that has this label.
Frontier columns_with(Frontier frontier, Frontier label) {
    const Frontier differences = frontier ^ (label * ones);
    return ~(differences | differences >> 1 | differences >> 2 | differences >> 3) & ones;
}

Frontier relabelled(Frontier frontier) {
    Frontier result = 0;
    for (Frontier label = 1; frontier != 0; ++label) {
        const Frontier columns = columns_with(frontier, frontier >> (std::countr_zero(frontier) & ~3) & 15);
        result |= columns * label;
        frontier &= ~(columns * 15);
    }
    return result;
}

/// The number of ways to reach each frontier, by open addressing.
class Layer {
public:
    void add(Frontier frontier, std::uint64_t ways) {
        std::size_t slot = frontier * 0x9e37'79b9'7f4a'7c15 >> 40 & (slots_.size() - 1);
        while (slots_[slot] != 0 && states_[slots_[slot] - 1].first != frontier)
            slot = (slot + 1) & (slots_.size() - 1);
        if (slots_[slot] == 0) {
            states_.emplace_back(frontier, 0);
            slots_[slot] = static_cast<std::uint32_t>(states_.size());
        }
        states_[slots_[slot] - 1].second += ways;
    }

    void clear(std::size_t most_states) {
        states_.clear();
        slots_.assign(std::bit_ceil(2 * most_states), 0);
    }

    [[nodiscard]] const auto& states() const { return states_; }

private:
    std::vector<std::pair<Frontier, std::uint64_t>> states_;
    std::vector<std::uint32_t> slots_;
};

std::uint64_t count_pieces(int side) {
    Layer layer;
    Layer next;
    layer.clear(1);
    layer.add(0, 1);
    std::uint64_t pieces = 0;
    for (int cell = 0; cell < side * (side + 1); ++cell) {  // An empty row at the end closes all.
        const int shift = 4 * (cell % side);
        next.clear(2 * layer.states().size());
        for (const auto& [frontier, ways] : layer.states()) {
            const Frontier above = frontier >> shift & 15;
            const Frontier left = frontier << 4 >> shift & 15;
            const Frontier skipped = frontier & ~(joined << shift);
            if (above == 0) {
                next.add(frontier, ways);
            } else if (columns_with(skipped, above) != 0) {
                next.add(relabelled(skipped), ways);
            } else if (skipped == 0) {
                pieces += ways;
            }
            if (cell >= side * side) continue;
            Frontier taken = frontier | joined << shift;
            for (const Frontier touched : {above, left}) {
                if (touched != 0) taken |= columns_with(frontier, touched) * joined;
            }
            next.add(relabelled(taken), ways);
        }
        std::swap(layer, next);
    }
    return pieces;
}

}  // namespace

int main(int argc, char** argv) {
    const int side = argc == 2 ? std::stoi(argv[1]) : 0;
    if (side < 1 || side > 16) {
        std::cerr << "usage: baseline_grid_total SIDE, for a side of up to 16\n";
        return 2;
    }
    std::cout << count_pieces(side) << '\n';
}
