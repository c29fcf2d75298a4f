// Any bytes as the weights of three vertices. The first byte picks the options.

#include <cstdint>
#include <cstdlib>

#include "cutwork/error.hpp"
#include "graph/formats/readers/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cutwork::pieces;
    if (size == 0) return 0;
    static const Graph named = Graph::from_edges(3, {}, {"1", "a", "b c"});
    static const Graph board = Graph::board(2, 2, {true, false, true, true});
    const Graph& graph = (data[0] & 32U) != 0 ? board : named;
    WeightOptions options;
    if ((data[0] & 1U) != 0) options.column = (data[0] & 2U) != 0 ? "3" : "w";
    if ((data[0] & 4U) != 0) options.decimal_mark = DecimalMark::comma;
    if ((data[0] & 8U) != 0) options.default_weight = 0;
    options.ignore_unknown = (data[0] & 16U) != 0;
    options.add_unknown = (data[0] & 64U) != 0;
    try {
        cutwork::graph::formats::Input input(
            cutwork::detail::open_bytes({reinterpret_cast<const char*>(data) + 1, size - 1}), "file");
        const std::vector<Decimal> weights = read_weight_table(input, graph, options).weights;
        const Decimal sum = weights.at(0) + weights.at(1);
        if (Decimal::parse(sum.to_string()) != sum || (sum < weights[0]) != (weights[1] < 0)) std::abort();
    } catch (const cutwork::InputError&) {
        return 0;
    }
    return 0;
}
