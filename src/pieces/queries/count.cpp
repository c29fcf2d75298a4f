#include <algorithm>
#include <cmath>
#include <utility>

#include "cutwork/error.hpp"
#include "pieces/jobs/job.hpp"
#include "pieces/planning/chooser.hpp"

namespace cutwork::pieces {
namespace {

Counts count_here(const jobs::CountQuestion& question, const CountOptions& options, Monitor& monitor) {
    const jobs::AnswerForm& form = question.form;
    const auto finish = [&](jobs::Job job) {
        job.run(monitor);
        return job.progress().answer(form);
    };
    if (options.checkpoint) {
        // It may be resumed on a larger machine.
        constexpr std::size_t threads_of_a_large_machine = 64;
        const std::size_t threads = std::max<std::size_t>(monitor.threads(), threads_of_a_large_machine);
        return finish(jobs::Job::start(question, options, {}, {.threads = threads}, monitor));
    }
    jobs::CountPlan plan = jobs::CountPlan::make(question, options, {.stores_plan = false}, monitor);
    if (auto* counted =
            plan.parts.empty() ? nullptr : std::get_if<jobs::Part::Counted>(&plan.parts[0].engine))
        return {form.sizes, form.total_only, form.modulus, std::move(counted->tally)};
    jobs::UnitProgress progress(plan);
    return finish({std::make_shared<const jobs::CountPlan>(std::move(plan)), std::move(progress)});
}

}  // namespace

Counts count(const Graph& graph, const CountOptions& options) {
    Monitor monitor(options.control);
    return count_here(jobs::CountQuestion::about(graph, options), options, monitor);
}

Counts count(Lattice lattice, const CountOptions& options) {
    Monitor monitor(options.control);
    return count_here(jobs::CountQuestion::about(lattice, options), options, monitor);
}

std::vector<Count> count_by_vertex(const Graph& graph, const CountOptions& options) {
    Monitor monitor(options.control);
    if (options.checkpoint) throw InputError("a count by vertex cannot have a checkpoint");
    const Domain domain = jobs::CountQuestion::about(graph, options).domain;
    const Request request{.method = options.method, .total_only = true, .by_vertex = true};
    const std::vector<EngineChoice> choices = choose(domain, request, options.explain, monitor);
    warn_of_count(domain, choices, monitor.threads(), monitor);

    std::vector<Count> by_vertex(graph.vertex_count());
    const double whole = total_seconds(choices);
    double done = 0;
    for (const EngineChoice& choice : choices) {
        const double start = std::exchange(done, done + choice.cost().seconds);
        if (whole > 0 && std::isfinite(whole)) monitor.begin_stage(start / whole, done / whole);
        const Problem& problem = choice.subproblem.problem;
        const std::vector<Vertex>& originals = choice.subproblem.originals;
        std::vector<Count> counts =
            choice.method == Method::sweep
                ? sweep::count_by_vertex(problem, choice.sweep_estimate->plan, monitor)
                : search::count_by_vertex(problem, monitor);
        for (Vertex vertex = 0; vertex < counts.size(); ++vertex)
            by_vertex[originals[vertex]] =
                options.modulus ? counts[vertex] % *options.modulus : std::move(counts[vertex]);
    }
    return by_vertex;
}

}  // namespace cutwork::pieces
