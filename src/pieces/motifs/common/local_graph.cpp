#include "pieces/motifs/common/local_graph.hpp"

#include <algorithm>

#include "core/platform/vectors.hpp"

namespace cutwork::pieces::motifs {
namespace {

/// `Words` is the length of a set, or 0 if that is known only at run time.
template <std::size_t Words>
[[gnu::always_inline]] inline LocalGraph::Survey survey_loop(const LocalGraph* local,
                                                             const LocalGraph::Word* set) {
    const std::size_t words = Words != 0 ? Words : local->words();
    LocalGraph::Survey survey;
    std::uint64_t busiest = 0;  // Its degree above its number.
    for (std::size_t word = 0; word < words; ++word) {
        for (LocalGraph::Word rest = set[word]; rest != 0; rest &= rest - 1) {
            const std::size_t member = word * LocalGraph::word_bits + std::countr_zero(rest);
            const LocalGraph::Word* row = local->row(member);
            std::uint64_t degree = 0;
            for (std::size_t other = 0; other < words; ++other)
                degree += std::popcount(row[other] & set[other]);
            ++survey.members;
            survey.edges += degree;
            busiest = std::max(busiest, degree << 32U | member);
        }
    }
    survey.edges /= 2;
    survey.busiest = static_cast<std::uint32_t>(busiest);
    return survey;
}

}  // namespace

LocalGraph::Survey LocalGraph::survey(const Word* set) const {
    if (words_ == 1) return detail::run_vectorised<survey_loop<1>>(this, set);
    if (words_ == 2) return detail::run_vectorised<survey_loop<2>>(this, set);
    return detail::run_vectorised<survey_loop<0>>(this, set);
}

}  // namespace cutwork::pieces::motifs
