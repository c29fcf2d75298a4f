// Any bytes as a board, which is then drawn. The first byte picks the lattice and the wrap.

#include <cstdint>
#include <cstdlib>
#include <numeric>

#include "cutwork/error.hpp"
#include "cutwork/pieces/pictures.hpp"
#include "graph/formats/readers/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cutwork::pieces;
    if (size == 0) return 0;
    try {
        cutwork::graph::formats::Input input(
            cutwork::detail::open_bytes({reinterpret_cast<const char*>(data) + 1, size - 1}), "file");
        const Graph board = read_board_drawing(
            input, {static_cast<Lattice>(data[0] % 4), static_cast<Wrap>(data[0] / 4 % 3)});
        Piece all(board.vertex_count());
        std::iota(all.begin(), all.end(), 0);
        if (draw(board, all).find('.') != std::string::npos ||
            !to_svg(board, {&all, 1}).ends_with("</svg>\n"))
            std::abort();
    } catch (const cutwork::InputError&) {
        return 0;
    }
    return 0;
}
