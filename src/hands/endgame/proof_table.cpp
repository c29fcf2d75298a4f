#include "hands/endgame/proof_table.hpp"

#include <algorithm>
#include <utility>

namespace cutwork::hands::endgame {
namespace {

constexpr std::size_t first_roots = 256;
constexpr std::size_t most_in_a_leaf = 32;

}  // namespace

ProofTable::ProofTable(const Deal& deal, const detail::Monitor* monitor, std::size_t spent)
    : deal_(deal), monitor_(monitor), spent_(spent) {
    clear();
}

void ProofTable::clear() {
    roots_ = std::vector<Root>(first_roots);
    nodes_ = std::vector<Node>(1);
    keys_ = leaf_bytes_ = 0;
}

ProofTable::Branch ProofTable::branch_of(Facts facts, int card) {
    if ((facts.cards >> card & 1U) == 0) return either_way;
    return (facts.held >> card & 1U) != 0 ? if_held : if_gone;
}

// The key holds the trick and the finisher exactly. Two hands may share one, since each proof checks the
// hand.
std::uint64_t ProofTable::key_of(Position position, int finisher) const {
    const std::uint64_t hand = hash_of(position.held & deal_.cards[finisher]) | 1U;
    return hand << 32U | position.trick() << 2U | static_cast<unsigned>(finisher);
}

std::size_t ProofTable::slot_of(std::uint64_t key) const {
    const std::size_t last = roots_.size() - 1;
    std::size_t slot = hash_of(key) & last;
    while (roots_[slot].key != key && roots_[slot].key != 0) slot = (slot + 1) & last;
    return slot;
}

const ProofTable::Facts* ProofTable::find_below(const Node& top, CardSet held, int allowance) const {
    const Node* node = &top;
    for (; node->children != 0; node = &nodes_[node->children + either_way]) {
        const Branch branch = (held >> node->card & 1U) != 0 ? if_held : if_gone;
        if (const Facts* found = find_below(nodes_[node->children + branch], held, allowance)) return found;
    }
    const auto found = std::find_if(node->proofs.rbegin(), node->proofs.rend(), [&](Facts facts) {
        return (held & facts.cards) == facts.held && facts.allowance >= allowance;
    });
    return found == node->proofs.rend() ? nullptr : &*found;
}

std::optional<Proof> ProofTable::find(Position position, int finisher, int allowance) const {
    const Root& root = roots_[slot_of(key_of(position, finisher))];
    const Facts* found = root.key == 0 ? nullptr : find_below(nodes_[root.node], position.held, allowance);
    if (found == nullptr) return std::nullopt;
    return Proof{found->held, found->cards & ~found->held, finisher, found->allowance};
}

void ProofTable::insert(Position position, const Proof& proof) {
    assert(proof.covers(position.held));
    assert((deal_.cards[proof.finisher] & ~(proof.held | proof.gone)) == 0);
    make_room();
    const std::uint64_t key = key_of(position, proof.finisher);
    Root& root = roots_[slot_of(key)];
    if (root.key == 0) {
        root = {key, static_cast<std::uint32_t>(nodes_.size())};
        nodes_.emplace_back();
        ++keys_;
    }

    const Facts facts{proof.held | proof.gone, proof.held, proof.allowance};
    Node* node = &nodes_[root.node];
    while (node->children != 0) node = &nodes_[node->children + branch_of(facts, node->card)];
    std::erase_if(node->proofs, [&](Facts narrower) {
        return (facts.cards & ~narrower.cards) == 0 && (narrower.held & facts.cards) == facts.held &&
               facts.allowance >= narrower.allowance;
    });
    append(*node, facts);
    if (node->proofs.size() >= most_in_a_leaf) split(*node);
}

void ProofTable::append(Node& leaf, Facts facts) {
    const std::size_t capacity = leaf.proofs.capacity();
    leaf.proofs.push_back(facts);
    leaf_bytes_ += (leaf.proofs.capacity() - capacity) * sizeof(Facts);
}

// Splits on the card that spares a look-up the most proofs. One that finds the card held skips those that
// need it gone, and look-ups are taken to be like the proofs, which came from earlier ones.
void ProofTable::split(Node& leaf) {
    std::array<std::array<int, 3>, most_cards> counts{};
    CardSet varying = 0;
    for (const Facts facts : leaf.proofs)
        varying |= (facts.cards ^ leaf.proofs.front().cards) | (facts.held ^ leaf.proofs.front().held);
    int best = -1;
    for (; varying != 0; varying &= varying - 1) {
        const int card = std::countr_zero(varying);
        for (const Facts facts : leaf.proofs) ++counts[card][branch_of(facts, card)];
        const auto [gone, held, either] = counts[card];
        const int spared = 4 * gone * held + (gone + held) * either;
        if (spared <= best) continue;
        best = spared;
        leaf.card = card;
    }
    const std::vector<Facts> proofs = std::exchange(leaf.proofs, {});
    leaf_bytes_ -= proofs.capacity() * sizeof(Facts);
    const std::size_t children = nodes_.size();
    const int card = leaf.card;
    leaf.children = static_cast<std::uint32_t>(children);
    nodes_.resize(children + 3);  // This may move the leaf.
    for (const Facts facts : proofs) append(nodes_[children + branch_of(facts, card)], facts);
}

void ProofTable::make_room() {
    // An array that doubles is briefly there three times over, and the allocator adds to each leaf.
    const bool grows = 4 * (keys_ + 1) > roots_.size();
    const std::size_t bytes = (grows ? 3 : 1) * roots_.size() * sizeof(Root) +
                              3 * nodes_.capacity() * sizeof(Node) + leaf_bytes_ +
                              nodes_.size() * sizeof(Facts);
    if (bytes > least_bytes && monitor_ != nullptr && spent_ + bytes > monitor_->memory_limit())
        return clear();
    if (!grows) return;
    for (const Root root : std::exchange(roots_, std::vector<Root>(2 * roots_.size()))) {
        if (root.key != 0) roots_[slot_of(root.key)] = root;
    }
}

}  // namespace cutwork::hands::endgame
