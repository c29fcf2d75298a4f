#include "pieces/scan/input.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/scan/nearest.hpp"

namespace cutwork::pieces::scanning {
namespace {

constexpr std::size_t default_max_size = 15;

void require_one_each(const Graph& graph, std::size_t count, std::string_view plural) {
    if (count != graph.vertex_count())
        throw InputError(
            fmt::format("{} {} were given for {} vertices", count, plural, graph.vertex_count()));
}

[[noreturn]] void refuse_vertex(const Graph& graph, Vertex vertex, std::string_view fault) {
    throw InputError(fmt::format("vertex {} {}", detail::quote(graph.name(vertex)), fault));
}

/// The whole part of a number that is not negative, times ten to the `places`. It stops rising once it is
/// past `most_population`.
Weight whole_part(const Decimal& number, int places) {
    std::string digits = number.to_string();
    std::erase(digits, '.');
    digits.resize(std::max<std::ptrdiff_t>(0, std::ssize(digits) + places - number.places()), '0');
    Weight whole = 0;
    for (const char digit : digits) whole = std::min(10 * whole + (digit - '0'), most_population + 1);
    return whole;
}

std::vector<Weight> whole_populations(std::span<const Decimal> population) {
    if (population.empty()) return {};
    const Decimal greatest = std::ranges::max(population);
    int places = std::ranges::max(population, {}, &Decimal::places).places();
    while (whole_part(greatest, places) > most_population / std::ssize(population)) --places;
    std::vector<Weight> wholes;
    Weight divisor = 0;
    for (const Decimal& people : population) {
        wholes.push_back(whole_part(people, places));
        for (Weight rest = wholes.back(); rest != 0;) rest = std::exchange(divisor, rest) % rest;
    }
    for (Weight& whole : wholes) whole /= std::max<Weight>(divisor, 1);
    return wholes;
}

/// The whole part of a share of a population, by long multiplication from the share's last digit.
Weight share_of(Weight population, const Decimal& share) {
    if (share <= 0 || share > 1) {
        throw InputError(fmt::format(
            "a cluster's share must be above nothing and at most the whole, unlike {}; a tenth is {}",
            share.to_string(), detail::option_name("most_share=0.1", "--most-share 10%")));
    }
    if (share == 1) return population;
    Weight part = 0;
    for (std::string digits = share.to_string(); digits.back() != '.'; digits.pop_back())
        part = (part + population * (digits.back() - '0')) / 10;
    return part;
}

void check_windows(const Graph& graph, const ScanWindows& windows) {
    if (windows.size == 0) throw InputError("a window must have at least 1 region");
    require_one_each(graph, windows.x.size(), "coordinates");
    require_one_each(graph, windows.y.size(), "coordinates");
    constexpr double farthest = 1e150;  // Whose square is still finite.
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        const double x = windows.x[vertex];
        const double y = windows.y[vertex];
        if (windows.is_lonlat && !(std::abs(x) <= 360 && std::abs(y) <= 90)) {
            refuse_vertex(
                graph, vertex,
                fmt::format("has longitude {} and latitude {}; give degrees, with the longitude first, "
                            "or for a plane {}",
                            x, y, detail::option_name("coordinates=", "--coordinates")));
        }
        if (!(std::abs(x) < farthest && std::abs(y) < farthest))
            refuse_vertex(graph, vertex,
                          fmt::format("is at {}, {}; give coordinates under {}", x, y, farthest));
    }
}

}  // namespace

std::vector<Totals> checked_regions(const Graph& graph, std::span<const Decimal> cases,
                                    std::span<const Decimal> population) {
    require_one_each(graph, cases.size(), "counts of cases");
    require_one_each(graph, population.size(), "populations");
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        if (cases[vertex] < 0 || cases[vertex].places() > 0) {
            refuse_vertex(graph, vertex,
                          fmt::format("has {} cases; a count of cases is a whole number, and 0 or more",
                                      cases[vertex].to_string()));
        }
        if (population[vertex] < 0) {
            refuse_vertex(graph, vertex,
                          fmt::format("has a population or expected count of {}, which cannot be negative",
                                      population[vertex].to_string()));
        }
    }
    std::vector<Totals> regions;
    Weight all_cases = 0;
    for (const Weight people : whole_populations(population)) {
        const auto vertex = static_cast<Vertex>(regions.size());
        const Weight count = whole_part(cases[vertex], 0);
        if (all_cases += count; all_cases > most_cases)
            refuse_vertex(graph, vertex,
                          fmt::format("takes the cases past the limit of {} in all", most_cases));
        if (count > 0 && people == 0) {
            refuse_vertex(
                graph, vertex,
                fmt::format("has cases where nobody lives: its population or expected count is {}{}",
                            population[vertex].to_string(),
                            population[vertex] == 0 ? "" : ", which is nothing beside the others"));
        }
        regions.push_back({static_cast<std::int64_t>(count), people});
    }
    return regions;
}

Limits checked_limits(const Graph& graph, const Totals& map, const ScanOptions& options, Monitor& monitor) {
    const bool has_other_limit = options.most_share || options.windows;
    const Sizes sizes =
        options.sizes.value_or(has_other_limit ? Sizes() : Sizes::between(1, default_max_size));
    Limits limits{.min_size = sizes.least(),
                  .max_size = sizes.most().value_or(SIZE_MAX),
                  .population = share_of(map.population, options.most_share.value_or(1))};
    if (!options.windows) return limits;
    check_windows(graph, *options.windows);
    const auto members = static_cast<double>(std::min(options.windows->size, graph.vertex_count()));
    // A member is listed among the nearest, in its window and among the holders, and once more for each
    // thread.
    const double bytes_a_window = 200 + members * sizeof(Vertex) * (5.0 + monitor.threads());
    monitor.require_memory(bytes_a_window * static_cast<double>(graph.vertex_count()), "the windows");
    limits.nearest = nearest_regions(*options.windows, monitor);
    return limits;
}

}  // namespace cutwork::pieces::scanning
