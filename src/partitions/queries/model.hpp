#pragma once

#include <optional>
#include <string>

#include "frontier/diagram/reach.hpp"
#include "partitions/specs/tabulated_spec.hpp"

namespace cutwork::partitions {

/// The spec that suits a problem, with the tables that it stands on. A limit on cuts leaves few states, which
/// the perimeter bound finds best. Without one, bounds leave many, and then it pays to tabulate the
/// signatures.
class Model {
public:
    /// The plan must outlive it. It gives the options their `bound`. Throws
    /// `MemoryLimitError` early if its tables are out of reach or, where it is `for_counting`, its sweep.
    Model(const Plan& plan, SpecOptions options, bool explain, Monitor& monitor, bool for_counting = false);

    [[nodiscard]] const Spec& spec() const {
        return tabulated_ ? static_cast<const Spec&>(*tabulated_) : direct_;
    }
    /// Every spec's states can be written as those of this one.
    [[nodiscard]] const PartitionSpec& direct() const { return direct_; }
    /// Null unless it is the spec.
    [[nodiscard]] const TabulatedSpec* tabulated() const { return tabulated_ ? &*tabulated_ : nullptr; }
    [[nodiscard]] MemoryBudget& budget() { return budget_; }

    /// Throws `MemoryLimitError` if a sweep through the spec's states has no hope of fitting.
    void require_reach(Monitor& monitor) { require_reach(spec(), sweeping_, monitor); }

private:
    void require_reach(const Spec& spec, BytesPerState cost, Monitor& monitor);

    BytesPerState sweeping_;
    MemoryBudget budget_;
    std::optional<PerimeterBound> bound_;
    PartitionSpec direct_;
    std::optional<TabulatedSpec> tabulated_;
};

/// For `explain`, such as "a sweep of 99 vertices with a frontier of 10".
[[nodiscard]] std::string describe(const Plan& plan);

}  // namespace cutwork::partitions
