// Any bytes as a graph file. The first byte picks the format, or detection, and the second the options.

#include <cstdint>
#include <cstdlib>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "graph/formats/catalogue.hpp"

namespace {

using namespace cutwork;

void require_printable(const std::string& message) {
    if (detail::printable(message) != message) std::abort();
}

pieces::ReadOptions options_from(std::uint8_t format, std::uint8_t flags) {
    const auto formats = graph::formats::all_formats();
    pieces::ReadOptions options;
    if (format % 24 < formats.size()) options.format = formats[format % 24].name;
    if ((flags & 1U) != 0) options.header = (flags & 2U) != 0;
    if ((flags & 4U) != 0) options.names = "label";
    if ((flags & 8U) != 0) options.columns = {(flags & 16U) != 0 ? "a" : "3", "1"};
    if ((flags & 32U) != 0) options.separator = ",";
    if ((flags & 64U) != 0) options.keep_arcs = true;
    return options;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 2) return 0;
    try {
        graph::formats::Input input(detail::open_bytes({reinterpret_cast<const char*>(data) + 2, size - 2}),
                                    "file");
        read_each_graph(input, "file", options_from(data[0], data[1]),
                        [](const pieces::GraphFile& file, bool /*is_last*/) {
                            for (const std::string& notice : file.notices) require_printable(notice);
                            if (file.attributes &&
                                file.weights(file.attribute_names()[0]).size() != file.graph.vertex_count())
                                std::abort();
                        });
    } catch (const InputError& error) {
        require_printable(error.what());
    }
    return 0;
}
