#include "pieces/motifs/visits/shape_visitor.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

#include "timings/timings.hpp"

namespace cutwork::pieces::motifs {
namespace {

/// Fibonacci hashing.
std::uint32_t hash_of_code(std::uint32_t code, unsigned bits) {
    return code * 0x9E3779B1U >> (32 - bits);
}

/// The same few codes recur in graph after graph, so their shapes are remembered for the whole process. An
/// entry holds a code and its shape in one word, so threads need no lock, and a later code may replace it.
constexpr unsigned memo_bits = 16;
std::array<std::atomic<std::uint64_t>, std::size_t{1} << memo_bits> remembered_shapes;

}  // namespace

ShapeCode code_of_shape(const SmallGraph& shape, bool directed) {
    return encode(shape, directed) | ShapeCode{1} << code_bits(shape.size, directed);
}

SmallGraph shape_with_code(ShapeCode code, bool directed) {
    unsigned size = 1;
    while (code >> code_bits(size, directed) != 1) ++size;
    return decode(code, size, directed);
}

ShapeVisitor::ShapeVisitor(const Network& network, unsigned least_size, unsigned greatest_size,
                           Monitor& monitor)
    : network_(network),
      least_size_(least_size),
      greatest_size_(greatest_size),
      walker_(network, greatest_size, monitor),
      // There are 996 shapes of up to 7 vertices and 12,113 of up to 8; or directed, 215 and 9,579 at 4
      // and 5.
      table_bits_(greatest_size == (network.is_directed() ? largest_directed_shape : largest_shape) ? 15
                  : greatest_size == 7                                                              ? 11
                                                                                                    : 9),
      table_(std::size_t{1} << table_bits_) {}

[[gnu::always_inline]] inline ShapeCode ShapeVisitor::shape_of(StemCode code, unsigned size) {
    const bool directed = network_.is_directed();
    const ShapeCode mark = ShapeCode{1} << code_bits(size, directed);
    const std::uint32_t key = (code | mark) << 1U | (directed ? 1U : 0U);
    std::atomic<std::uint64_t>& slot = remembered_shapes[hash_of_code(key, memo_bits)];
    if (const std::uint64_t entry = slot.load(std::memory_order_relaxed); entry >> 32U == key) [[likely]]
        return static_cast<ShapeCode>(entry);
    const SmallGraph piece = decode(code, size, directed);
    const ShapeCode shape = code_of_shape(directed ? canonical_directed(piece) : canonical(piece), directed);
    slot.store(std::uint64_t{key} << 32U | shape, std::memory_order_relaxed);
    walker_.spend(timings::visits_for_a_canonical_form);
    return shape;
}

[[gnu::always_inline]] inline void ShapeVisitor::add(ShapeCode shape) {
    std::uint32_t slot = hash_of_code(shape, table_bits_);
    while (table_[slot].shape != shape) {
        if (table_[slot].shape == 0) {
            table_[slot].shape = shape;
            used_.push_back(slot);
        } else {
            slot = (slot + 1) & ((1U << table_bits_) - 1);
        }
    }
    ++table_[slot].count;
}

bool ShapeVisitor::count(Vertex first, Vertex end, std::vector<Entry>& census) {
    const std::int64_t allowed =
        timings::visits_for_a_census(greatest_size_, network_.is_directed(), end - first);
    const bool is_whole = walker_.walk(first, end, allowed, [this](StemCode code, auto piece) {
        if (piece.size() >= least_size_) add(shape_of(code, static_cast<unsigned>(piece.size())));
    });
    for (const std::uint32_t slot : used_) {
        const Entry entry = std::exchange(table_[slot], {});
        if (is_whole) census.push_back(entry);
    }
    used_.clear();
    return is_whole;
}

}  // namespace cutwork::pieces::motifs
