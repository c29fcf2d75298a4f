// A program that runs while the library is built. It writes the entries of `tabulated_games`: one for each
// built-in game in which suits play no part in the fewest plays.
//
// usage: tabulate OUTPUT

#include <fmt/os.h>

#include "cutwork/hands/game.hpp"
#include "hands/game/compiled_game.hpp"

namespace hands = cutwork::hands;

std::span<const hands::TabulatedGame> hands::tabulated_games() {
    return {};
}

// NOLINTNEXTLINE(bugprone-exception-escape): any exception fails the build, with its message.
int main(int /*count*/, char** arguments) {
    cutwork::detail::Monitor monitor;
    auto output = fmt::output_file(arguments[1]);
    for (const hands::BuiltInGame& built_in : hands::built_in_games()) {
        if (hands::read_rules(built_in.rules, built_in.name).has_level()) continue;
        const hands::CompiledGame game(built_in.rules, built_in.name, std::nullopt);
        const hands::CostedSolver& solver = game.plain_solver();
        const int most_cards = most_cards_for_automaton(solver, game.deck(), game.rules().hand_size);
        if (most_cards < 0) continue;
        const std::u32string arcs = minimal_arcs(solver, game.deck(), most_cards, monitor);
        output.print(R"({{"{}", {{U")", built_in.name);
        for (const std::uint32_t arc : arcs) output.print("\\x{:x}", arc);
        output.print("\", {}}}}},\n", arcs.size());
    }
    output.close();
}
