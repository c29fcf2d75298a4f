// The words by which users name lattices, wraps and symmetries.

#include "core/io/keywords.hpp"

#include <array>

#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/options.hpp"
#include "cutwork/pieces/polyforms.hpp"

namespace cutwork::pieces {
namespace {

constexpr std::array<std::string_view, 5> lattice_names = {"square", "king", "hex", "triangle", "cube"};
constexpr std::array<std::string_view, 3> wrap_names = {"none", "cylinder", "torus"};
constexpr std::array<std::string_view, 3> symmetry_names = {"fixed", "one-sided", "free"};

}  // namespace

std::string_view to_string(Lattice lattice) {
    return lattice_names.at(static_cast<std::size_t>(lattice));
}
std::string_view to_string(Wrap wrap) {
    return wrap_names.at(static_cast<std::size_t>(wrap));
}
Lattice parse_lattice(std::string_view name) {
    return parse_keyword<Lattice>(name, lattice_names, "a lattice");
}
Wrap parse_wrap(std::string_view name) {
    return parse_keyword<Wrap>(name, wrap_names, "a way to wrap");
}

std::string_view to_string(Symmetry symmetry) {
    return symmetry_names.at(static_cast<std::size_t>(symmetry));
}
Symmetry parse_symmetry(std::string_view name) {
    return parse_keyword<Symmetry>(name, symmetry_names, "a symmetry");
}

}  // namespace cutwork::pieces
