#include "pieces/jobs/job.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "numbers/moduli.hpp"
#include "stored/sealed_file.hpp"

namespace cutwork::pieces::jobs {
namespace {

std::string describe(Shard shard) {
    return shard.count == 1 ? "the whole count" : fmt::format("shard {}/{}", shard.index, shard.count);
}

/// What one call to an engine counts: all of a search's units that are pending, or one of a sweep's.
struct UnitBatch {
    std::vector<UnitId> units;
    std::vector<double> weights;
    double weight = 0;
};

std::vector<UnitBatch> batches_of(const CountPlan& plan, const std::vector<UnitId>& pending) {
    std::vector<UnitBatch> batches;
    std::vector<double> weights;
    for (const UnitId id : pending) {
        const Part& part = plan.parts[id.part];
        const bool new_part = batches.empty() || batches.back().units.front().part != id.part;
        if (new_part) weights = part.unit_weights();
        if (new_part || !std::holds_alternative<search::TreePartition>(part.engine)) batches.emplace_back();
        batches.back().units.push_back(id);
        batches.back().weights.push_back(weights[id.unit]);
        batches.back().weight += weights[id.unit];
    }
    return batches;
}

/// Throws `InputError` unless the file is a sound checkpoint of this very shard of this question.
CountRecord read_checkpoint(const std::filesystem::path& path, const CountQuestion& question, Shard shard) {
    const std::string name = detail::display_name(path);
    CountRecord record = read_record(path, RecordKind::checkpoint);
    if (record.header.fingerprint != question.fingerprint()) {
        throw InputError(
            fmt::format("{}: is the checkpoint of another problem: its graph, sizes or options differ; "
                        "give the same ones, or another file",
                        name));
    }
    if (const Shard kept = record.header.shard; kept.index != shard.index || kept.count != shard.count) {
        throw InputError(fmt::format("{}: is the checkpoint of {}, not of {}; give each its own file", name,
                                     describe(kept), describe(shard)));
    }
    return record;
}

}  // namespace

RecordHeader header_of(const CountQuestion& question, const CountPlan& plan, Shard shard) {
    return {question.fingerprint(), question.form, shard,
            to_bytes([&](ByteWriter& out) { plan.write(out); })};
}

Job Job::start(const CountQuestion& question, const CountOptions& options, Shard shard, Workforce workforce,
               Monitor& monitor) {
    if (question.domain.budget())
        throw InputError("a count under a budget cannot have a checkpoint or shards");
    if (options.checkpoint) {
        const std::filesystem::path& path = options.checkpoint->path;
        if (stored::checkpoint_exists(path)) {
            CountRecord record = read_checkpoint(path, question, shard);
            if (record.header.has_plan())
                return resume(question, *options.checkpoint, std::move(record), monitor);
            monitor.notice(fmt::format("resuming from {}, which was stopped while planning",
                                       detail::display_name(path)));
        } else {
            write_record(path, RecordKind::checkpoint, {question.fingerprint(), question.form, shard, {}},
                         {});
        }
    }
    const auto plan =
        std::make_shared<const CountPlan>(CountPlan::make(question, options, workforce, monitor));
    Job job(plan, UnitProgress(*plan));
    if (shard.count > 1)
        job.progress_ =
            UnitProgress(*plan, plan->deal(job.progress_.pending(), shard.count)[shard.index - 1]);
    if (options.checkpoint)
        job.file_ = CheckpointFile{*options.checkpoint, header_of(question, *plan, shard)};
    job.save();
    return job;
}

Job Job::resume(const CountQuestion& question, const Checkpoint& checkpoint, CountRecord record,
                Monitor& monitor) {
    const std::string name = detail::display_name(checkpoint.path);
    ByteReader plan_bytes(detail::open_bytes(record.header.plan), name);
    Job job(std::make_shared<const CountPlan>(CountPlan::read(plan_bytes, question)),
            std::move(record.progress));
    plan_bytes.require(job.progress_.has_shape_of(UnitProgress(job.plan())),
                       "its progress does not fit its plan");
    job.file_ = CheckpointFile{checkpoint, std::move(record.header), record.sweep};
    job.paused_sweep_ = record.sweep;
    if (record.sweep) job.snapshot_ = std::move(record.rest);
    monitor.notice(fmt::format("resuming from {}", name));
    return job;
}

void Job::run(Monitor& monitor) {
    std::vector<UnitBatch> batches = batches_of(plan(), progress_.pending());
    // A paused sweep goes first: until it has saved anew, any other save would drop its snapshot.
    std::stable_partition(batches.begin(), batches.end(),
                          [&](const UnitBatch& batch) { return batch.units.front() == paused_sweep_; });
    double pending_weight = 0;
    for (const UnitBatch& batch : batches) pending_weight += batch.weight;

    double done = progress_.fraction_done(plan());
    const double per_weight = (1 - done) / pending_weight;
    for (const UnitBatch& batch : batches) {
        monitor.begin_stage(done, done + batch.weight * per_weight);
        done += batch.weight * per_weight;
        const Part& part = plan().parts[batch.units.front().part];
        if (std::holds_alternative<search::TreePartition>(part.engine)) {
            run_search(batch.units, batch.weights, monitor);
        } else if (const auto* count = std::get_if<Part::Undivided>(&part.engine)) {
            progress_.complete(batch.units.front(), (*count)(part.problem, monitor));
        } else {
            run_sweep(batch.units.front(), monitor);
        }
    }
    if (!batches.empty()) save();
}

void Job::run_search(std::span<const UnitId> units, std::span<const double> weights, Monitor& monitor) {
    const Part& part = plan().parts[units.front().part];
    const double whole = std::accumulate(weights.begin(), weights.end(), 0.0);
    double done = 0;
    std::mutex progress_mutex;
    try {
        search::Counter counter(part.problem, std::get<search::TreePartition>(part.engine), monitor);
        counter.for_each(units.size(), monitor, [&](std::size_t index, unsigned worker) {
            const Tally tally = counter.count(units[index].unit, worker, monitor);
            const std::scoped_lock lock(progress_mutex);
            progress_.complete(units[index], tally);
            done += weights[index];
            monitor.report(done / whole);
            save_if_due();
        });
    } catch (...) {
        save();
        throw;
    }
}

void Job::run_sweep(UnitId unit, Monitor& monitor) {
    const Part& part = plan().parts[unit.part];
    const auto* sweep = std::get_if<Part::Sweep>(&part.engine);
    const auto moduli = sweep != nullptr ? std::span(sweep->moduli) : std::span<const std::uint64_t>();
    Problem problem = part.problem;
    if (!moduli.empty()) problem.modulus = moduli[unit.unit];

    Checkpoints checkpoints{.resume = unit == paused_sweep_ ? &*snapshot_ : nullptr};
    if (file_) {
        checkpoints.offer = [&](const Snapshot& snapshot, bool stopping) {
            const SweepUnderWay under_way{unit, snapshot};
            stopping ? save(&under_way) : save_if_due(&under_way);
        };
    }
    Tally tally;
    try {
        tally = sweep != nullptr ? sweep::count(problem, sweep->plan, checkpoints, monitor)
                                 : animals::count(problem, std::get<animals::Plan>(part.engine), unit.unit,
                                                  checkpoints, monitor);
    } catch (...) {
        // A file with this sweep's snapshot has all the units before it too. Any other may lack some.
        if (file_ && file_->sweep_in_file != unit) save();
        throw;
    }
    if (!moduli.empty()) {
        const Count factor = unit_residue(problem.modulus, product_of(moduli));
        for (Count& entry : tally) entry *= factor;  // Its term in the Chinese remainder theorem.
    }
    progress_.complete(unit, tally);
    paused_sweep_.reset();
    snapshot_.reset();
    save_if_due();
}

void Job::save(const SweepUnderWay* sweep) {
    if (!file_) return;
    file_->timer.time([&] {
        write_record(file_->checkpoint.path, RecordKind::checkpoint, file_->header, progress_, sweep);
    });
    file_->sweep_in_file = sweep != nullptr ? std::optional(sweep->unit) : std::nullopt;
}

void Job::save_if_due(const SweepUnderWay* sweep) {
    if (file_ && file_->timer.is_due()) save(sweep);
}

}  // namespace cutwork::pieces::jobs
