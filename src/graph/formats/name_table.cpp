#include "graph/formats/name_table.hpp"

#include <functional>
#include <utility>

namespace cutwork::graph::formats {
namespace {

constexpr std::uint64_t hashed_key = std::uint64_t{1} << 63U;

/// A short name's bytes behind a leading 1, or a long name's hash with the top bit set.
std::uint64_t key_of_name(std::string_view name) {
    if (name.size() >= sizeof(std::uint64_t)) return std::hash<std::string_view>{}(name) | hashed_key;
    std::uint64_t key = 1;
    for (const char c : name) key = key << 8U | static_cast<unsigned char>(c);
    return key;
}

}  // namespace

std::uint32_t NameTable::add(std::string_view name) {
    const std::uint64_t key = key_of_name(name);
    Slot& slot = slots_[probe(key, name)];
    if (slot.number != vacant) return slot.number;
    const auto number = static_cast<std::uint32_t>(names_.size());
    names_.push_back(name);
    slot = {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32U), number};
    if (4 * names_.size() > 3 * slots_.size()) grow();
    return number;
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const {
    const Slot& slot = slots_[probe(key_of_name(name), name)];
    return slot.number == vacant ? std::nullopt : std::optional(slot.number);
}

void NameTable::prefetch(std::string_view name) const {
    __builtin_prefetch(&slots_[home(key_of_name(name))]);
}

TextList NameTable::release() && {
    slots_ = std::vector<Slot>();
    return std::move(names_);
}

std::size_t NameTable::home(std::uint64_t key) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    key *= golden_ratio;
    return ((key ^ key >> 32U) * golden_ratio >> 32U) & (slots_.size() - 1);
}

std::size_t NameTable::probe(std::uint64_t key, std::string_view name) const {
    for (std::size_t at = home(key);; at = (at + 1) & (slots_.size() - 1)) {
        const Slot& slot = slots_[at];
        if (slot.number == vacant ||
            (slot.key() == key && (key < hashed_key || names_[slot.number] == name))) {
            return at;
        }
    }
}

void NameTable::grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (const Slot& slot : old) {
        if (slot.number != vacant) {
            std::size_t at = home(slot.key());
            while (slots_[at].number != vacant) at = (at + 1) & (slots_.size() - 1);
            slots_[at] = slot;
        }
    }
}

}  // namespace cutwork::graph::formats
