#pragma once

#include <vector>

#include "pieces/jobs/plan.hpp"

namespace cutwork::pieces::jobs {

/// Progress through a plan: which units are done, and what they add up to. Two records of progress through
/// one plan can be added, with no need of the graph.
class UnitProgress {
public:
    /// That of a count with no plan yet.
    UnitProgress() = default;
    /// Nothing is done, and everything is pending.
    explicit UnitProgress(const CountPlan& plan);
    /// Nothing is done, and only `units` are pending: the rest are left to others.
    UnitProgress(const CountPlan& plan, const std::vector<UnitId>& units);

    /// In rising order.
    [[nodiscard]] std::vector<UnitId> pending() const;
    [[nodiscard]] bool is_pending(UnitId id) const;
    /// Whether every unit of the plan is done.
    [[nodiscard]] bool is_complete() const;
    /// The share that is done, of the work that is not left to others.
    [[nodiscard]] double fraction_done(const CountPlan& plan) const;

    /// Enters the tally of a unit that was pending.
    void complete(UnitId id, const Tally& tally);
    /// Whether it has the parts, units and tallies that `other` has.
    [[nodiscard]] bool has_shape_of(const UnitProgress& other) const;
    /// Adds the finished units of `other`, which has the same shape. If any is already done here, it changes
    /// nothing and returns false.
    bool absorb(const UnitProgress& other);

    /// Every unit must be done.
    [[nodiscard]] Counts answer(const AnswerForm& form) const;

    void write(ByteWriter& out) const;
    [[nodiscard]] static UnitProgress read(ByteReader& in);

private:
    enum class UnitStatus : std::uint8_t { elsewhere, pending, done };

    /// A part's progress.
    struct PartProgress {
        std::vector<UnitStatus> units;
        Count period;  // Unless 0, the sum is to be taken modulo this: the product of a sweep's moduli.
        Tally sum;
    };

    std::vector<PartProgress> parts_;
};

}  // namespace cutwork::pieces::jobs
