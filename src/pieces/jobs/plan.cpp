#include "pieces/jobs/plan.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>

#include <fmt/format.h>

#include "numbers/moduli.hpp"
#include "pieces/planning/animal_choice.hpp"
#include "pieces/planning/chooser.hpp"
#include "pieces/planning/formulas.hpp"

namespace cutwork::pieces::jobs {
namespace {

/// Dividing a search takes a second estimate, and sharing it out starts threads. A shorter one gains by
/// neither.
constexpr double worth_dividing_seconds = 1e-3;
constexpr std::uint64_t whole_weight = std::uint64_t{1} << 30U;

/// Moduli for a sweep to be divided by; none if its counts fit a word, or are so long that joining the
/// residues would be the greater job.
std::vector<std::uint64_t> moduli_for(const Problem& problem) {
    constexpr std::size_t most_bits = std::size_t{1} << 16U;
    if (problem.modulus != 0) return {};
    const Count bound = sweep::upper_bound(problem);
    return bound.bit_width() > 64 && bound.bit_width() <= most_bits ? coprime_moduli(bound)
                                                                    : std::vector<std::uint64_t>();
}

Part part_for(EngineChoice choice, Workforce workforce, Monitor& monitor) {
    Part part{.regions = std::move(choice.regions), .problem = std::move(choice.subproblem.problem)};
    if (choice.method == Method::search && part.problem.budget) {
        part.engine = Part::Undivided(search::count);
    } else if (choice.method == Method::search) {
        const bool is_short = workforce.processes == 1 && choice.search_cost.seconds < worth_dividing_seconds;
        part.engine = is_short ? search::undivided(std::move(choice.search_space))
                               : search::make_plan(std::move(choice.search_space), part.problem,
                                                   workforce.processes * workforce.threads, monitor);
    } else {
        Part::Sweep sweep{.plan = std::move(choice.sweep_estimate->plan)};
        if (workforce.processes > 1) sweep.moduli = moduli_for(part.problem);
        part.engine = std::move(sweep);
    }
    return part;
}

void tell_if_too_coarse(const std::vector<Part>& parts, std::size_t processes, const Monitor& monitor) {
    std::size_t units = 0;
    bool sweeps = false;
    for (const Part& part : parts) {
        units += part.unit_count();
        sweeps = sweeps || std::holds_alternative<Part::Sweep>(part.engine);
    }
    if (!sweeps || units >= processes) return;
    monitor.notice(fmt::format(
        "a sweep splits only by modulus, one for each 62 bits of the count, so {}; search splits freely",
        units == 1 ? "this one cannot be split"
                   : fmt::format("this one has work for {} of {}", units, processes)));
}

Part animal_part(const CountQuestion& question, animals::Plan plan) {
    return {.regions = plan.widths.empty() ? Regions() : question.domain.all_regions(),
            .problem = question.request(Method::automatic).pose(question.domain, {0}).problem,
            .engine = std::move(plan)};
}

std::optional<Part> small_graph_part(const CountQuestion& question, const Request& request,
                                     Monitor& monitor) {
    const Domain& domain = question.domain;
    if (request.method != Method::automatic || question.form.symmetry != Symmetry::fixed || domain.budget() ||
        domain.graph().vertex_count() > search::largest_small_graph || domain.region_count() == 0 ||
        (domain.region_count() > 1 && !domain.can_pool())) {
        return std::nullopt;
    }
    monitor.poll();
    Regions regions = domain.all_regions();
    Problem problem = request.pose(domain, regions).problem;
    std::optional<Tally> tally = search::count_small_graph(problem);
    if (!tally) return std::nullopt;
    return Part{std::move(regions), std::move(problem), 1, Part::Counted{std::move(*tally)}};
}

std::optional<Part> formula_part(const Domain& domain, const Request& request, double rival_seconds,
                                 bool explain, Monitor& monitor) {
    std::optional<FormulaChoice> choice = choose_formulas(domain, request, rival_seconds, explain, monitor);
    if (!choice) return std::nullopt;
    const auto count = [graph = choice->graph](const Problem& problem, Monitor& running) {
        return count_by_formulas(problem, *graph, running);
    };
    return Part{domain.all_regions(), std::move(choice->problem), 1, Part::Undivided(count)};
}

/// An engine that is done sooner than search and the sweep could be weighed.
std::optional<Part> unrivalled_part(const CountQuestion& question, const Request& request, Monitor& monitor) {
    if (std::optional<Part> part = small_graph_part(question, request, monitor)) return part;
    if (!formulas_need_no_rival(question.domain)) return std::nullopt;
    return formula_part(question.domain, request, std::numeric_limits<double>::infinity(), false, monitor);
}

/// Weighs search against the sweep for each region, and then the formulas against them all.
std::vector<Part> weighed_parts(const Domain& domain, const Request& request, bool explain,
                                Workforce workforce, Monitor& monitor) {
    std::vector<EngineChoice> choices = choose(domain, request, explain, monitor);
    const double seconds = total_seconds(choices);
    if (!workforce.stores_plan) {
        if (auto part = formula_part(domain, request, seconds, explain, monitor)) return {std::move(*part)};
        workforce.threads = monitor.threads();
    }
    warn_of_count(domain, choices, workforce.processes * monitor.threads(), monitor);

    std::vector<Part> parts;
    for (EngineChoice& choice : choices) {
        const double share = choice.cost().seconds / seconds;  // Not a number if both are 0 or infinite.
        parts.push_back(part_for(std::move(choice), workforce, monitor));
        parts.back().weight =
            1 + (share >= 0 ? static_cast<std::uint64_t>(share * whole_weight) : whole_weight);
    }
    tell_if_too_coarse(parts, workforce.processes, monitor);
    return parts;
}

Part::Sweep read_sweep(ByteReader& in, const Problem& problem) {
    Part::Sweep sweep{.plan = sweep::SweepPlan::read(in, problem)};
    for (std::uint64_t left = in.number(); left > 0; --left) {
        sweep.moduli.push_back(in.number());
        in.require(sweep.moduli.back() > 1, "a modulus is below 2");
    }
    return sweep;
}

/// Completes a part that has its regions and weight.
void read_engine(ByteReader& in, const CountQuestion& question, std::uint64_t engine, Part& part) {
    const Domain& domain = question.domain;
    constexpr std::string_view miscounted = "a part has the wrong number of components";
    if (engine == 2) {
        Part terms =
            animal_part(question, animals::Plan::read(in, domain.graph().layout()->lattice,
                                                      question.form.symmetry, *domain.sizes().most()));
        in.require(terms.regions == part.regions, miscounted);
        terms.weight = part.weight;
        part = std::move(terms);
        return;
    }
    in.require(part.regions.size() == 1 || (part.regions.size() > 1 && domain.can_pool() && engine == 0),
               miscounted);
    part.problem = question.request(Method::automatic).pose(domain, part.regions).problem;
    if (engine == 1) {
        part.engine = read_sweep(in, part.problem);
    } else {
        part.engine = search::TreePartition::read(in, part.problem);
    }
}

}  // namespace

std::size_t Part::unit_count() const {
    if (const auto* search = std::get_if<search::TreePartition>(&engine)) return search->unit_count();
    if (const auto* terms = std::get_if<animals::Plan>(&engine)) return terms->unit_count();
    const auto* sweep = std::get_if<Sweep>(&engine);
    return sweep != nullptr ? std::max<std::size_t>(sweep->moduli.size(), 1) : 1;
}

std::vector<double> Part::unit_weights() const {
    std::vector<double> weights(unit_count(), 1);
    const auto* search = std::get_if<search::TreePartition>(&engine);
    const auto* terms = std::get_if<animals::Plan>(&engine);
    double sum = 0;
    for (std::size_t unit = 0; unit < weights.size(); ++unit) {
        if (search != nullptr) weights[unit] = static_cast<double>(search->weight(unit));
        if (terms != nullptr) weights[unit] = static_cast<double>(terms->weight(unit));
        sum += weights[unit];
    }
    for (double& share : weights) share *= static_cast<double>(weight) / sum;
    return weights;
}

CountPlan CountPlan::make(const CountQuestion& question, const CountOptions& options, Workforce workforce,
                          Monitor& monitor) {
    Request request = question.request(options.method);
    if (workforce.processes > 1) request.assumed_memory = workforce.memory.value_or(portable_memory);
    CountPlan plan;
    // Whoever asks for an explanation is shown the estimates, even where they are not needed.
    if (!workforce.stores_plan && !options.explain) {
        if (std::optional<Part> part = unrivalled_part(question, request, monitor)) {
            plan.parts.push_back(std::move(*part));
            return plan;
        }
    }
    std::optional<animals::Plan> terms = choose_for_animals(question.domain, question.form.symmetry, request,
                                                            workforce.processes, options.explain, monitor);
    if (!terms || terms->widths.empty())
        plan.parts = weighed_parts(question.domain, request, options.explain, workforce, monitor);
    if (terms) plan.parts.push_back(animal_part(question, std::move(*terms)));
    return plan;
}

void CountPlan::write(ByteWriter& out) const {
    out.number(parts.size());
    for (const Part& part : parts) {
        out.vertices(part.regions);
        out.number(part.weight);
        if (const auto* search = std::get_if<search::TreePartition>(&part.engine)) {
            out.number(0);
            search->write(out);
            continue;
        }
        if (const auto* terms = std::get_if<animals::Plan>(&part.engine)) {
            out.number(2);
            terms->write(out);
            continue;
        }
        const auto& sweep = std::get<Part::Sweep>(part.engine);
        out.number(1);
        sweep.plan.write(out);
        out.number(sweep.moduli.size());
        for (const std::uint64_t modulus : sweep.moduli) out.number(modulus);
    }
}

CountPlan CountPlan::read(ByteReader& in, const CountQuestion& question) {
    const Domain& domain = question.domain;
    std::vector<bool> covered(domain.region_count());
    CountPlan plan;
    for (std::uint64_t left = in.number(); left > 0; --left) {
        Part part{.regions = in.vertices(domain.region_count()), .weight = in.number()};
        const std::uint64_t engine = in.number_below(domain.is_unbounded() ? 3 : 2);
        for (const std::uint32_t region : part.regions) {
            in.require(!covered[region], "a component is planned twice");
            covered[region] = true;
        }
        read_engine(in, question, engine, part);
        plan.parts.push_back(std::move(part));
    }
    in.require(std::find(covered.begin(), covered.end(), false) == covered.end(), "a component has no plan");
    return plan;
}

std::vector<std::vector<UnitId>> CountPlan::deal(const std::vector<UnitId>& units, std::size_t shares) const {
    std::vector<std::vector<double>> weights;
    weights.reserve(parts.size());
    for (const Part& part : parts) weights.push_back(part.unit_weights());
    const auto weight_of = [&](UnitId id) { return weights[id.part][id.unit]; };

    // The heaviest unit left goes to the lightest share (Graham, 1969).
    std::vector<UnitId> heaviest_first = units;
    std::stable_sort(heaviest_first.begin(), heaviest_first.end(),
                     [&](UnitId a, UnitId b) { return weight_of(a) > weight_of(b); });
    using Load = std::pair<double, std::size_t>;
    std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
    for (std::size_t share = 0; share < shares; ++share) loads.emplace(0, share);
    std::vector<std::vector<UnitId>> dealt(shares);
    for (const UnitId id : heaviest_first) {
        const auto [load, share] = loads.top();
        loads.pop();
        dealt[share].push_back(id);
        loads.emplace(load + weight_of(id), share);
    }
    for (auto& share : dealt) std::sort(share.begin(), share.end());
    return dealt;
}

}  // namespace cutwork::pieces::jobs
