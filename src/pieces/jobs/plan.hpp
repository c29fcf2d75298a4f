#pragma once

// The plan of a count. Each *part* of it gives some regions to one engine, and is divided into *units* that
// can be counted apart. A search's units are subtrees. A sweep's are whole sweeps modulo different numbers,
// which the Chinese remainder theorem joins. Those of the engine for animals are terms of Burnside's sum; its
// part has no region unless it counts the fixed shapes too. The formulas of the census, the search under a
// budget and the count of a small graph cannot be divided, and have no place in a plan that is stored.

#include <functional>
#include <variant>
#include <vector>

#include "pieces/animals/animals.hpp"
#include "pieces/jobs/question.hpp"
#include "pieces/planning/chooser.hpp"
#include "pieces/search/search.hpp"
#include "pieces/sweep/sweep.hpp"

namespace cutwork::pieces::jobs {

/// Some regions, the engine that counts them, and how it divides the work into *units*.
struct Part {
    struct Sweep {
        sweep::SweepPlan plan;
        /// If there are any, each is a unit. Otherwise the whole sweep is the only one.
        std::vector<std::uint64_t> moduli;
    };

    /// An engine whose one unit is the whole problem.
    using Undivided = std::function<Tally(const Problem&, Monitor&)>;
    /// A small graph is counted as it is planned, since trying is quicker than estimating. This is then the
    /// plan's only part, and it leaves no work for a job.
    struct Counted {
        Tally tally;
    };

    Regions regions;
    Problem problem;
    /// Its expected share of the whole count's time, in any measure; at least 1.
    std::uint64_t weight = 1;
    std::variant<search::TreePartition, Sweep, animals::Plan, Undivided, Counted> engine;

    [[nodiscard]] std::size_t unit_count() const;
    /// The part's weight, shared out among its units.
    [[nodiscard]] std::vector<double> unit_weights() const;
};

struct UnitId {
    std::size_t part = 0;
    std::size_t unit = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied "< 0" for a pointer
    friend auto operator<=>(const UnitId&, const UnitId&) = default;
};

/// Who will share the work.
struct Workforce {
    /// Processes with no memory in common. If there are several, the plan does not depend on this machine.
    std::size_t processes = 1;
    /// The threads that each may come to have.
    std::size_t threads = 1;
    /// The memory that each has, where one process plans for them all and knows it.
    std::optional<std::uint64_t> memory;
    /// Whether the plan will be written, for a checkpoint or another process. If not, the monitor's threads
    /// are the whole workforce.
    bool stores_plan = true;
};

/// How a count is done. Threads, checkpoints, shards and clusters all work from it.
struct CountPlan {
    std::vector<Part> parts;

    /// Also passes on the chooser's explanation and warnings.
    [[nodiscard]] static CountPlan make(const CountQuestion& question, const CountOptions& options,
                                        Workforce workforce, Monitor& monitor);

    /// Only for a plan that was made to be stored.
    void write(ByteWriter& out) const;
    /// Throws `InputError` unless the bytes are a plan for the whole of `question`.
    [[nodiscard]] static CountPlan read(ByteReader& in, const CountQuestion& question);

    /// Shares `units` out into `shares` lists of about equal weight, each rising.
    [[nodiscard]] std::vector<std::vector<UnitId>> deal(const std::vector<UnitId>& units,
                                                        std::size_t shares) const;
};

}  // namespace cutwork::pieces::jobs
