#include "graph/formats/reading.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include "cutwork/error.hpp"
#include "graph/formats/catalogue.hpp"

namespace cutwork::test {

std::vector<pieces::GraphFile> graphs_in(std::string_view bytes, const std::string& name,
                                         const pieces::ReadOptions& options, std::size_t step) {
    const auto source = [whole = detail::open_bytes(bytes), step](std::span<char> buffer) {
        return whole(buffer.first(std::min(buffer.size(), step)));
    };
    graph::formats::Input input(source, name, options.encoding);
    std::vector<pieces::GraphFile> files;
    graph::formats::read_each_graph(input, name, options, [&](pieces::GraphFile file, bool /*is_last*/) {
        files.push_back(std::move(file));
    });
    return files;
}

pieces::GraphFile graph_in(std::string_view bytes, const std::string& name,
                           const pieces::ReadOptions& options) {
    const std::vector<pieces::GraphFile> files = graphs_in(bytes, name, options);
    EXPECT_EQ(files.size(), 1) << bytes;
    return files.at(0);
}

std::string outline(const pieces::Graph& graph) {
    std::vector<std::string> edges;
    std::vector<std::string> lone;
    for (pieces::Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        if (graph.neighbours(vertex).empty()) lone.push_back(graph.name(vertex));
        for (const pieces::Vertex other : graph.neighbours(vertex)) {
            if (graph.name(vertex) < graph.name(other))
                edges.push_back(graph.name(vertex) + "-" + graph.name(other));
        }
    }
    std::sort(edges.begin(), edges.end());
    std::sort(lone.begin(), lone.end());
    edges.insert(edges.end(), lone.begin(), lone.end());
    return fmt::format("{}", fmt::join(edges, " "));
}

std::string result_of(const std::function<std::string()>& read) {
    try {
        return read();
    } catch (const InputError& error) {
        return std::string("refused: ") + error.what();
    }
}

std::string reading_of(std::string_view bytes, const std::string& name, const pieces::ReadOptions& options) {
    return result_of([&] { return outline(graph_in(bytes, name, options).graph); });
}

void expect_read(const std::vector<FileCase>& cases, const std::string& name,
                 const pieces::ReadOptions& options) {
    for (const auto& [bytes, expected] : cases)
        EXPECT_EQ(reading_of(bytes, name, options), expected) << bytes.substr(0, 500);
}

void expect_refused(const std::vector<FileCase>& cases, const std::string& name,
                    const pieces::ReadOptions& options) {
    for (const auto& [bytes, cause] : cases)
        EXPECT_THAT(reading_of(bytes, name, options), is_refusal(cause)) << bytes.substr(0, 500);
}

std::string gzipped(std::string bytes) {
    z_stream stream{};
    EXPECT_EQ(deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY),
              Z_OK);
    std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

std::string listed(const std::vector<pieces::Decimal>& weights) {
    std::string text;
    for (const pieces::Decimal& weight : weights) text += (text.empty() ? "" : " ") + weight.to_string();
    return text;
}

}  // namespace cutwork::test
