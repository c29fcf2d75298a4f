#include "pieces/search/count/series.hpp"

namespace cutwork::pieces::search {

template <class Number>
void Series<Number>::add_choices(std::uint32_t items, WorkCounter& work) {
    if (flat_) return add(0, Number{1} << items);
    // Walks in from both ends of Pascal's row, so as to meet no entry above those that are kept.
    const std::uint32_t deepest = std::min({most_, items - least_, items / 2});
    Number ways = 1;
    for (std::uint32_t chosen = 0;; ++chosen) {
        add(chosen, ways);
        if (2 * chosen != items) add(items - chosen, ways);
        if (chosen == deepest) break;
        ways = static_cast<Number>(DoubleWord{ways} * (items - chosen) / (chosen + 1));
    }
    work.spend(WorkCounter::call * (deepest + 1));
}

template void Series<std::uint64_t>::add_choices(std::uint32_t items, WorkCounter& work);
template void Series<DoubleWord>::add_choices(std::uint32_t items, WorkCounter& work);

template <>
void Series<Count>::add_choices(std::uint32_t items, WorkCounter& work) {
    if (flat_) {
        std::vector<std::uint64_t> power_of_two(items / 64 + 1);
        power_of_two.back() = std::uint64_t{1} << (items % 64);
        return add(0, Count::from_words(power_of_two));
    }
    const std::uint32_t last = std::min(most_, items);
    terms_.resize(last - least_ + 1);
    if (last > least_)
        work.require_memory(series_a_product *
                            bytes_with(Count::binomial(items, std::clamp(items / 2, least_, last))));
    Count ways = Count::binomial(items, least_);
    for (std::uint32_t chosen = least_; chosen <= last; ++chosen) {
        add(chosen, ways);
        ways *= items - chosen;
        ways /= chosen + 1;
        work.spend(4 * steps_to_multiply(ways, 1));
        work.check();
    }
}

}  // namespace cutwork::pieces::search
