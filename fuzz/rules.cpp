// The reader of rules files, and the engine under whatever rules it accepts. Seed it with games/.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>

#include "cutwork/hands.hpp"

namespace {

using namespace cutwork::hands;

/// The referee must take every move that it lists. Large hands are left out, since they can have a million.
void play_some_moves(Table table) {
    while (!table.over() && table.history().size() < 8 && table.hand(table.turn()).size() <= 17) {
        try {
            table.play(table.moves().front().play);
        } catch (const cutwork::InputError&) {
            std::abort();
        }
    }
}

void try_rules(const std::string& toml, const GameOptions& options) {
    try {
        const Game game = Game::from_rules(toml, options);
        std::vector<Card> cards;
        std::sample(game.cards().begin(), game.cards().end(), std::back_inserter(cards), 9,
                    std::mt19937(toml.size()));
        const Hand hand = game.hand(cards);
        const Split split = game.split(hand);
        std::size_t played = 0;
        for (const Play& play : split.plays) {
            if (!game.check(game.hand(play.cards)).legal()) std::abort();
            played += play.cards.size();
        }
        if (played != cards.size() || game.fewest(hand) != split.count()) std::abort();
        if (game.moves(hand).front().left != split.count() - 1) std::abort();
        play_some_moves(game.table(toml.size()));
    } catch (const cutwork::InputError&) {
        return;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string toml(data, data + size);
    try_rules(toml, toml.find("level") == std::string::npos ? GameOptions{} : GameOptions{Rank::nine});
    return 0;
}
