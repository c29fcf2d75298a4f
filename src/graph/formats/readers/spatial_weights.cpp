// The spatial weights of GeoDa and PySAL. Both formats open with a line "regions" or "0 regions layer key".
// GAL then has, for each region, its id and number of neighbours, and the ids of those. GWT has a line
// "id id weight" for each neighbour.

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

std::uint64_t read_region_count(Input& input) {
    std::string_view line;
    if (!input.next_content(line)) input.fail_expecting("a header, which is the number of regions", "");
    const std::string_view first = take_word(line);
    const std::string_view second = take_word(line);
    return input.number(second.empty() ? first : second, "the number of regions");
}

}  // namespace

void read_gal(Input& input, GraphBuilder& builder) {
    const std::uint64_t regions = read_region_count(input);
    builder.expect_vertices(regions);
    builder.set_listed_both_ways();
    for (std::uint64_t done = 0; done < regions; ++done) {
        const std::string_view id = input.next_word();
        if (id.empty()) input.fail_cut_off(done, regions, "regions");
        const Vertex region = builder.mention(id);
        builder.declare(id);
        const std::uint64_t neighbours = input.number(input.next_word(), "the number of neighbours");
        for (std::uint64_t i = 0; i < neighbours; ++i) {
            const std::string_view neighbour = input.next_word();
            if (neighbour.empty()) input.fail_cut_off(i, neighbours, "neighbours");
            builder.add_edge(region, builder.mention(neighbour));
        }
    }
    if (const std::string_view extra = input.next_word(); !extra.empty())
        input.fail(fmt::format("{} follows the last of the {} regions that the GAL header declares",
                               quote(extra), regions));
    builder.require_declarations();
}

void read_gwt(Input& input, GraphBuilder& builder) {
    const std::uint64_t regions = read_region_count(input);
    builder.set_listed_both_ways();
    for (std::string_view line; input.next_content(line);) {
        const std::string_view id = take_word(line);
        const std::string_view neighbour = take_word(line);
        const std::string_view weight = input.value(take_word(line), "two ids and a weight");
        const Vertex region = builder.mention(id);
        builder.add_edge(region, builder.mention(neighbour));
        builder.describe_last_edge(weight);
    }
    const std::size_t named = builder.mentioned().size();
    if (named > regions)
        input.fail_at(
            0, fmt::format("the GWT header declares {} regions, but the lines name {}", regions, named));
    builder.declare_count(regions);  // A region with no neighbour has no line.
}

}  // namespace cutwork::graph::formats
