#pragma once

#include <optional>

#include "pieces/jobs/record.hpp"

namespace cutwork::pieces::jobs {

/// A count under way: its plan, its progress, and the checkpoint that keeps both.
class Job {
public:
    /// Goes on from the options' checkpoint if that holds a plan. Otherwise plans, and takes on the units of
    /// `shard`. The checkpoint is written both before and after planning, so that it exists whenever the
    /// count is stopped, and a path that cannot be written is known at once.
    [[nodiscard]] static Job start(const CountQuestion& question, const CountOptions& options, Shard shard,
                                   Workforce workforce, Monitor& monitor);

    /// A job with no checkpoint. The plan is shared, since a cluster's worker does many jobs from one.
    Job(std::shared_ptr<const CountPlan> plan, UnitProgress progress)
        : plan_(std::move(plan)), progress_(std::move(progress)) {}

    [[nodiscard]] const CountPlan& plan() const { return *plan_; }
    [[nodiscard]] UnitProgress& progress() { return progress_; }

    /// Counts every pending unit in this process. If it is stopped, it saves first.
    void run(Monitor& monitor);

    /// These do nothing if there is no checkpoint.
    void save(const SweepUnderWay* sweep = nullptr);
    void save_if_due(const SweepUnderWay* sweep = nullptr);

private:
    struct CheckpointFile {
        Checkpoint checkpoint;
        RecordHeader header;
        std::optional<UnitId> sweep_in_file;
        stored::SaveTimer timer{checkpoint.every};
    };

    static Job resume(const CountQuestion& question, const Checkpoint& checkpoint, CountRecord record,
                      Monitor& monitor);
    void run_search(std::span<const UnitId> units, std::span<const double> weights, Monitor& monitor);
    void run_sweep(UnitId unit, Monitor& monitor);

    std::shared_ptr<const CountPlan> plan_;
    UnitProgress progress_;
    std::optional<CheckpointFile> file_;
    std::optional<UnitId> paused_sweep_;  // The unit that `snapshot_` goes on with.
    std::optional<ByteReader> snapshot_;
};

[[nodiscard]] RecordHeader header_of(const CountQuestion& question, const CountPlan& plan, Shard shard);

}  // namespace cutwork::pieces::jobs
