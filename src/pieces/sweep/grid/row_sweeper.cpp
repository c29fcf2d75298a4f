#include "pieces/sweep/grid/row_sweeper.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/platform/double_word.hpp"
#include "core/platform/vectors.hpp"

namespace cutwork::pieces::sweep {
namespace {

/// The memory that is left beside `bytes`. Throws if they do not fit.
double spare_after(double bytes, const MemoryBudget& budget) {
    budget.require(bytes);
    return static_cast<double>(budget.limit()) - bytes;
}

}  // namespace

RowSweeper::RowSweeper(const RowSchedule& schedule, std::uint64_t modulus, double bytes, Monitor& monitor)
    : schedule_(schedule),
      modulus_(modulus),
      pool_(monitor),
      budget_(monitor.memory_limit(), bytes),
      states_(budget_),
      crosser_(schedule.width, schedule.most_tiles(), spare_after(bytes, budget_), budget_, pool_, monitor) {
    states_.reset(row_states(schedule.width));
    describe_row_states(schedule.width, states_.span(), monitor);
}

RowTable RowSweeper::zeros(std::size_t row, const Planes& planes) {
    RowTable table{.row = row, .planes = planes};
    add_tiles(table, planes.tiles());
    for_each_range(table, [&](std::size_t first, std::size_t last, unsigned /*thread*/) {
        for (Buffer<PlaneLanes>& tile : table.tiles) std::fill_n(&tile[first], last - first, PlaneLanes{});
    });
    return table;
}

RowTable RowSweeper::start() {
    RowTable table = zeros(0, schedule_.rows[0].planes);
    table.add(*row_state(std::vector<std::uint8_t>(schedule_.width)), 0, 1, schedule_.limb_bits);
    return table;
}

RowTable RowSweeper::copy(const RowTable& table) {
    RowTable copied{.row = table.row, .planes = table.planes};
    add_tiles(copied, table.planes.tiles());
    for_each_range(table, [&](std::size_t first, std::size_t last, unsigned /*thread*/) {
        for (std::size_t tile = 0; tile < copied.tiles.size(); ++tile)
            std::copy_n(&table.tiles[tile][first], last - first, &copied.tiles[tile][first]);
    });
    return copied;
}

/// The new tiles are left unset.
void RowSweeper::add_tiles(RowTable& table, std::size_t count) {
    while (table.tiles.size() < count) table.tiles.emplace_back(budget_).reset(states_.size());
}

void RowSweeper::advance(RowTable& table) {
    cross(table, false);
    const RowSchedule::Row& row = schedule_.rows[++table.row];
    move_counts(table, row.planes, &row, false);
}

RowTable RowSweeper::last_completions() {
    const std::size_t last = schedule_.rows.size() - 1;
    RowTable completions = zeros(last, schedule_.completion_planes(last));
    add_empty_completion(completions);
    return completions;
}

void RowSweeper::retreat(RowTable& completions) {
    const RowSchedule::Row& row = schedule_.rows[completions.row--];
    move_counts(completions, schedule_.completion_planes(completions.row), &row, true);
    cross(completions, true);
    add_empty_completion(completions);
}

void RowSweeper::cross(RowTable& table, bool backwards) {
    crosser_.cross(std::span(table.tiles).first(table.planes.tiles()),
                   {backwards, detail::has_wide_vectors()});
}

/// Carries the counts into the planes `to`. If there is a `row`, it also drops the states that take a hole of
/// that row or skip a required cell, and adds the cells that a state takes to its sizes, or backwards
/// subtracts them.
void RowSweeper::move_counts(RowTable& table, const Planes& to, const RowSchedule::Row* row, bool backwards) {
    add_tiles(table, to.tiles());
    for_each_range(table, [&](std::size_t first, std::size_t last, unsigned /*thread*/) {
        move_range(table, first, last, to, row, backwards);
    });
    table.planes = to;
}

void RowSweeper::move_range(RowTable& table, std::size_t first, std::size_t last, const Planes& to,
                            const RowSchedule::Row* row, bool backwards) const {
    const Planes from = table.planes;
    const std::size_t from_stride = from.stride();
    const std::size_t to_stride = to.stride();
    const std::size_t batch = std::min(states_gathered_at_once, last - first);
    const std::uint32_t holes = row != nullptr ? ~row->cells : 0;
    const std::uint32_t required = row != nullptr ? row->required : 0;
    const bool grows = row != nullptr && schedule_.sizes.matter();
    std::vector<std::uint64_t> before(batch * from_stride);
    std::vector<std::uint64_t> after(batch * to_stride);
    for (; first < last; first += batch) {
        const std::size_t count = std::min(batch, last - first);
        table.gather(first, count, before.data());
        std::ranges::fill(after, 0);
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t taken = states_[first + i].taken;
            if ((taken & holes) != 0 || (required & ~taken) != 0) continue;
            // A size counts the row's cells in one of the two tables, and is `growth` less in the other.
            const auto growth = static_cast<Grade>(grows ? std::popcount(taken) : 0);
            const Grade from_less = backwards ? 0 : growth;
            const Grade to_less = backwards ? growth : 0;
            const SizeRange kept = from.sizes.shifted(from_less).within(to.sizes.shifted(to_less));
            for (Grade size = kept.begin; size < kept.end; ++size) {
                carry_count(&before[i * from_stride + from.first_of(size - from_less)], from.limbs,
                            &after[i * to_stride + to.first_of(size - to_less)], to.limbs);
            }
        }
        for (std::size_t tile = 0; tile < to.tiles(); ++tile) {
            PlaneLanes* lanes = &table.tiles[tile][first];
            for (std::size_t i = 0; i < count; ++i)
                std::memcpy(lanes + i, &after[i * to_stride + tile * PlaneLanes::count], sizeof(PlaneLanes));
        }
    }
}

inline void RowSweeper::carry_count(const std::uint64_t* from, std::size_t from_limbs, std::uint64_t* to,
                                    std::size_t to_limbs) const {
    const unsigned bits = schedule_.limb_bits;
    std::uint64_t carry = 0;
    if (modulus_ != 0) {
        // A limb has at least 32 bits, so a residue has at most two.
        carry = static_cast<std::uint64_t>((from[0] + (from_limbs > 1 ? DoubleWord{from[1]} << bits : 0)) %
                                           modulus_);
        from_limbs = 0;
    }
    for (std::size_t limb = 0;; carry >>= bits) {
        carry += limb < from_limbs ? from[limb] : 0;
        if (limb + 1 == to_limbs) break;
        to[limb++] = carry & ((std::uint64_t{1} << bits) - 1);
    }
    to[to_limbs - 1] = carry;
}

void RowSweeper::add_whole_pieces(const RowTable& table, std::span<Count> by_wanted_size) {
    const SizeRange wanted = schedule_.sizes.wanted();
    const SizeRange sizes = table.planes.sizes.within(wanted);
    if (sizes.empty() || table.row < schedule_.last_required_row) return;
    const std::size_t first_plane = table.planes.first_of(sizes.begin);
    const std::size_t limbs = table.planes.limbs;
    std::vector<std::vector<DoubleWord>> sums(pool_.size());
    for_each_range(table, [&](std::size_t first, std::size_t last, unsigned thread) {
        sums[thread].resize(sizes.size() * limbs);
        for (std::size_t plane = 0; plane < sums[thread].size(); ++plane) {
            DoubleWord sum = 0;
            for (std::size_t state = first; state < last; ++state)
                sum += table.plane(state, first_plane + plane) * states_[state].whole;
            sums[thread][plane] += sum;
        }
    });
    for (const std::vector<DoubleWord>& part : sums) {
        for (std::size_t size = 0; size < part.size() / limbs; ++size) {
            std::vector<std::uint64_t> words;
            for (std::size_t limb = 0; limb < limbs; ++limb) {
                const DoubleWord sum = part[size * limbs + limb];
                add_at_bit(words, limb * schedule_.limb_bits, static_cast<std::uint64_t>(sum));
                add_at_bit(words, limb * schedule_.limb_bits + 64, static_cast<std::uint64_t>(sum >> 64U));
            }
            by_wanted_size[sizes.begin + size - wanted.begin] += Count::from_words(words);
        }
    }
}

/// The transpose of `add_whole_pieces`.
void RowSweeper::add_empty_completion(RowTable& completions) {
    const SizeRange sizes = completions.planes.sizes.within(schedule_.sizes.wanted());
    if (sizes.empty() || completions.row < schedule_.last_required_row) return;
    for_each_range(completions, [&](std::size_t first, std::size_t last, unsigned /*thread*/) {
        for (Grade size = sizes.begin; size < sizes.end; ++size) {
            const std::size_t plane = completions.planes.first_of(size);
            for (std::size_t state = first; state < last; ++state)
                completions.add_to_plane(state, plane, states_[state].whole);
        }
    });
}

}  // namespace cutwork::pieces::sweep
