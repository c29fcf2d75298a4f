// A task is a list of units, and its result is the progress of a job that pending just those.

#include <algorithm>

#include "cutwork/detail/count_job.hpp"
#include "cutwork/error.hpp"
#include "pieces/jobs/job.hpp"

namespace cutwork::detail {
namespace {

using pieces::jobs::CountPlan;
using pieces::jobs::CountQuestion;
using pieces::jobs::Job;
using pieces::jobs::UnitId;
using pieces::jobs::UnitProgress;
using stored::ByteReader;
using stored::ByteWriter;
using stored::to_bytes;

/// Enough that a slow or lost worker holds up little, and few enough that scheduling costs little.
constexpr std::size_t tasks_a_worker = 16;

std::string task_of(const std::vector<UnitId>& units) {
    return to_bytes([&](ByteWriter& out) {
        out.number(units.size());
        for (const UnitId id : units) out.number(id.part), out.number(id.unit);
    });
}

std::vector<UnitId> units_of(std::string_view task, const CountPlan& plan) {
    ByteReader in(open_bytes(task), "a task");
    std::vector<UnitId> units;
    for (std::uint64_t left = in.number(); left > 0; --left) {
        const std::size_t part = in.number_below(plan.parts.size());
        const std::size_t unit = in.number_below(plan.parts[part].unit_count());
        units.push_back({part, unit});
    }
    return units;
}

Job start_for_cluster(const CountQuestion& question, const pieces::CountOptions& options,
                      std::size_t workers) {
    Monitor monitor(options.control);
    const pieces::jobs::Workforce cluster{workers, tasks_a_worker, options.control.memory_limit};
    return Job::start(question, options, {}, cluster, monitor);
}

}  // namespace

struct CountJob::State {
    State(CountQuestion asked, const pieces::CountOptions& options, std::size_t workers)
        : question(std::move(asked)), job(start_for_cluster(question, options, workers)) {
        for (const auto& units : job.plan().deal(job.progress().pending(), workers * tasks_a_worker)) {
            if (!units.empty()) tasks.push_back(task_of(units));
        }
    }

    CountQuestion question;
    Job job;
    std::vector<std::string> tasks;
};

CountJob::CountJob(const pieces::Graph& graph, const pieces::CountOptions& options, std::size_t workers)
    : state_(std::make_unique<State>(CountQuestion::about(graph, options), options,
                                     std::max<std::size_t>(workers, 1))) {}

CountJob::CountJob(pieces::Lattice lattice, const pieces::CountOptions& options, std::size_t workers)
    : state_(std::make_unique<State>(CountQuestion::about(lattice, options), options,
                                     std::max<std::size_t>(workers, 1))) {}

CountJob::~CountJob() = default;

std::string CountJob::spec() const {
    return to_bytes([&](ByteWriter& out) {
        state_->question.write(out);
        state_->job.plan().write(out);
    });
}

const std::vector<std::string>& CountJob::tasks() const {
    return state_->tasks;
}

void CountJob::add(std::string_view result) {
    ByteReader in(open_bytes(result), "a task's result");
    const UnitProgress work = UnitProgress::read(in);
    in.require(work.has_shape_of(state_->job.progress()), "it belongs to another count");
    if (state_->job.progress().absorb(work)) state_->job.save_if_due();
}

void CountJob::save() {
    state_->job.save();
}

double CountJob::fraction_done() const {
    return state_->job.progress().fraction_done(state_->job.plan());
}

pieces::Counts CountJob::finish() {
    save();
    if (!state_->job.progress().is_complete())
        throw InputError("a task's result is missing, so the count is not whole");
    return state_->job.progress().answer(state_->question.form);
}

struct CountWorker::State {
    std::shared_ptr<const CountPlan> plan;
};

CountWorker::CountWorker(std::string_view spec) {
    ByteReader in(open_bytes(spec), "a count's spec");
    const CountQuestion question = CountQuestion::read(in);
    state_ = std::make_unique<const State>(
        State{std::make_shared<const CountPlan>(CountPlan::read(in, question))});
}

CountWorker::~CountWorker() = default;

std::string CountWorker::run(std::string_view task, const Control& control) const {
    const CountPlan& plan = *state_->plan;
    Monitor monitor(control);
    Job job(state_->plan, UnitProgress(plan, units_of(task, plan)));
    job.run(monitor);
    return to_bytes([&](ByteWriter& out) { job.progress().write(out); });
}

}  // namespace cutwork::detail
