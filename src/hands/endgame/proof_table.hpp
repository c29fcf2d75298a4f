#pragma once

// The transposition table of a partition search, which must find a proof that covers a position.
//
// A proof fixes the hand of its finisher, so that hand and the trick are a hash key, and a position is looked
// up once for each seat. The proofs of one key form a ternary tree: an inner node asks about one card, and
// parts the proofs that need it held from those that need it gone and those that do not care.

#include <cstddef>
#include <optional>
#include <vector>

#include "cutwork/detail/monitor.hpp"
#include "hands/endgame/proof.hpp"

namespace cutwork::hands::endgame {

class ProofTable {
public:
    /// It grows up to the memory limit of any monitor, less the bytes that are `spent` elsewhere. Once full,
    /// it forgets all and starts again, which costs time and changes no result.
    ProofTable(const Deal& deal, const detail::Monitor* monitor, std::size_t spent);

    /// The least memory that it can work in.
    static constexpr std::size_t least_bytes = std::size_t{64} << 10U;

    /// A proof against losers that had at least this allowance.
    [[nodiscard]] std::optional<Proof> find(Position position, int finisher, int allowance) const;
    void insert(Position position, const Proof& proof);

private:
    struct Facts {
        CardSet cards;  ///< Those that the proof speaks of.
        CardSet held;
        int allowance;
    };
    struct Node {
        std::vector<Facts> proofs;   ///< Of a leaf.
        std::uint32_t children = 0;  ///< Of an inner node: where its three begin in `nodes_`, never at 0.
        int card = 0;
    };
    enum Branch : std::uint8_t { if_gone, if_held, either_way };
    struct Root {
        std::uint64_t key = 0;  ///< 0 in a free slot.
        std::uint32_t node = 0;
    };

    [[nodiscard]] static Branch branch_of(Facts facts, int card);
    [[nodiscard]] std::uint64_t key_of(Position position, int finisher) const;
    [[nodiscard]] std::size_t slot_of(std::uint64_t key) const;
    [[nodiscard]] const Facts* find_below(const Node& top, CardSet held, int allowance) const;
    void append(Node& leaf, Facts facts);
    void split(Node& leaf);
    void make_room();
    void clear();

    const Deal& deal_;
    const detail::Monitor* monitor_;
    std::size_t spent_;
    std::vector<Root> roots_;  // Open addressing, at most a quarter full, since most look-ups find nothing.
    std::vector<Node> nodes_;
    std::size_t keys_ = 0;
    std::size_t leaf_bytes_ = 0;
};

}  // namespace cutwork::hands::endgame
