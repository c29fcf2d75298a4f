#pragma once

// Picks an engine for each region of a domain, by comparing the two engines' estimates. The effort spent on
// an estimate is kept in proportion to the work that is at stake. It is counted in steps and never by a
// clock, so a question gets the same choice on every machine that has the memory for it.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pieces/planning/request.hpp"
#include "pieces/search/search.hpp"
#include "pieces/sweep/sweep.hpp"

namespace cutwork::pieces {

/// A region of at most this many vertices has too few pieces to be worth an estimate.
inline constexpr std::size_t tiny_region = 12;

/// Some regions and the engine that will take them. A sweep takes one region.
struct EngineChoice {
    Regions regions;
    Subproblem subproblem;
    Method method = Method::search;
    Cost search_cost;
    std::shared_ptr<const search::SearchSpace>
        search_space;                                   ///< What that was estimated on. Null for a sweep.
    std::optional<sweep::CostEstimate> sweep_estimate;  ///< Empty if no sweep was considered.

    [[nodiscard]] const Cost& cost() const {
        return method == Method::sweep ? sweep_estimate->cost : search_cost;
    }
};

/// Covers each region once. Those that go to search are pooled where they can be.
/// If `explain`, tells the monitor's user each choice and its grounds.
/// Throws `MemoryLimitError`, before it allocates, if the estimates themselves would not fit.
[[nodiscard]] std::vector<EngineChoice> choose(const Domain& domain, const Request& request, bool explain,
                                               Monitor& monitor);

[[nodiscard]] double total_seconds(const std::vector<EngineChoice>& choices);

/// Throws `MemoryLimitError` if a choice cannot run in the monitor's memory, and tells the user if the
/// work will take days or more on `cores` cores.
void warn_of_cost(const std::vector<EngineChoice>& choices, std::size_t cores, Monitor& monitor);
/// The same for a count, whose refusal under a budget says what is easier.
void warn_of_count(const Domain& domain, const std::vector<EngineChoice>& choices, std::size_t cores,
                   Monitor& monitor);

void warn_of_time(double seconds, const Monitor& monitor);
/// Whether the sweep has a plan, and is expected to fit.
[[nodiscard]] bool can_run(const sweep::CostEstimate& sweep_estimate, std::uint64_t memory);
/// Throws `MemoryLimitError` if the sweep cannot run in the monitor's memory.
void require_room(const sweep::CostEstimate& sweep_estimate, const Monitor& monitor);

/// Such as "1 component of 99 vertices and 222 edges", and "width 10, about 20 ms and 3 MB".
[[nodiscard]] std::string describe(const Regions& regions, const Graph& graph);
[[nodiscard]] std::string describe(const sweep::CostEstimate& sweep_estimate);

}  // namespace cutwork::pieces
