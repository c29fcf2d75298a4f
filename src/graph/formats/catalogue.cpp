#include "graph/formats/catalogue.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cutwork/error.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

constexpr std::array<Format, 18> format_catalogue = {{
    {"edgelist", "edges el ncol csv tsv snap", read_edge_list},
    {"adjlist", "adjacencylist", read_adjacency_list},
    {"matrix", "adjacencymatrix", read_adjacency_matrix},
    {"gml", "", read_gml},
    {"graphml", "graphmlz xml", read_graphml},
    {"mtx", "matrixmarket mm", read_matrix_market},
    {"pajek", "net paj", read_pajek},
    {"dimacs", "col clq gr", read_dimacs},
    {"metis", "graph", read_metis},
    {"gal", "", read_gal},
    {"graph6", "g6 d6 digraph6", read_graph6, true},
    {"sparse6", "s6", read_graph6, true},
    {"json", "", read_json},
    {"gexf", "", read_gexf},
    {"stp", "", read_stp},
    {"sif", "", read_sif},
    {"gwt", "", read_gwt},
    {"konect", "", read_konect},
}};

bool has_more_content(Input& input) {
    const Input::Lookahead lookahead(input);
    std::string_view line;
    return input.next_content(line);
}

}  // namespace

std::span<const Format> all_formats() {
    return format_catalogue;
}

const Format* find_format(std::string_view name) {
    std::string word = lower_case(name);
    std::erase_if(word, [](char c) { return c == '-' || c == '_' || c == '.' || c == ' '; });
    for (const Format& format : format_catalogue) {
        if (word == format.name || is_among(word, format.extensions)) return &format;
    }
    return nullptr;
}

const Format& format_named(std::string_view name) {
    if (const Format* format = find_format(name)) return *format;
    throw InputError(fmt::format("{} is not a graph format; choose from {}", quote(name),
                                 fmt::join(graph_formats(), ", ")));
}

void read_each_graph(Input& input, const std::filesystem::path& path, const ReadOptions& options,
                     const std::function<void(GraphFile, bool)>& use) {
    const Format& format =
        options.format.empty() ? detect_format(input, path, options) : format_named(options.format);
    for (bool is_last = false; !is_last;) {
        GraphBuilder builder(input, options);
        format.read(input, builder);
        is_last = !format.holds_several || !has_more_content(input);
        GraphFile file = std::move(builder).finish(format.name);
        file.join(options.join);
        use(std::move(file), is_last);
    }
}

}  // namespace cutwork::graph::formats

namespace cutwork::pieces {

std::vector<std::string> graph_formats() {
    std::vector<std::string> names;
    for (const graph::formats::Format& format : graph::formats::all_formats())
        names.emplace_back(format.name);
    return names;
}

void for_each_graph(const std::filesystem::path& path, const ReadOptions& options,
                    const std::function<void(GraphFile file, bool is_last)>& use) {
    graph::formats::Input input(path, options.encoding, options.control);
    graph::formats::read_each_graph(input, path, options, use);
}

std::vector<GraphFile> read_graphs(const std::filesystem::path& path, const ReadOptions& options) {
    std::vector<GraphFile> files;
    for_each_graph(path, options,
                   [&](GraphFile file, bool /*is_last*/) { files.push_back(std::move(file)); });
    return files;
}

GraphFile read_graph(const std::filesystem::path& path, const ReadOptions& options) {
    GraphFile only;
    for_each_graph(path, options, [&](GraphFile file, bool is_last) {
        if (!is_last)
            throw InputError(
                fmt::format("{}: holds several graphs, where one is wanted; read_graphs reads them all",
                            detail::display_name(path)));
        only = std::move(file);
    });
    return only;
}

}  // namespace cutwork::pieces
