#pragma once

// Games and deals that the tests of tables, players and training share.

#include <random>
#include <string>
#include <vector>

#include "cutwork/hands.hpp"

namespace cutwork::test {

inline const std::vector<std::string> played_games{"doudizhu", "guandan", "bigtwo", "tienlen", "paodekuai"};

inline hands::Game played_game(const std::string& name) {
    return hands::Game::built_in(name, {name == "guandan" ? std::optional(hands::Rank::nine) : std::nullopt});
}

/// Singles, pairs and bombs of the ranks that are not in `without`. `more` goes on from the [table] heading.
inline hands::Game small_game(const std::string& without, const std::string& sides, const std::string& more) {
    return hands::Game::from_rules(
        "format = 1\nname = 'small'\nsides = '" + sides + "'\n[deck]\nranks = '2-A'\nhand = 8\nwithout = '" +
        without +
        "'\n[plays]\nsingle = { set = 1 }\npair = { set = 2 }\n"
        "bomb = { set = 4, bomb = true }\n[[ladder]]\nkind = 'bomb'\nbeats = 'all'\n"
        "[table]\n" +
        more);
}

inline void play_at_random(hands::Table& table, std::mt19937& random) {
    const std::vector<hands::Move> moves = table.moves();
    table.play(moves[random() % moves.size()].play);
}

inline hands::ToldMove told(const hands::Game& game, const hands::Play& play) {
    return {game.hand(play.cards), play.kind + ":" + to_string(play.rank)};
}

inline std::vector<hands::ToldMove> told_history(const hands::Game& game, const hands::Table& table) {
    std::vector<hands::ToldMove> history;
    for (const hands::Turn& turn : table.history()) history.push_back(told(game, turn.play));
    return history;
}

/// The table that has these hands now, after the same history. Throws `InputError` if there can be none.
inline hands::Table with_hands(const hands::Game& game, const hands::Table& table,
                               std::vector<std::vector<hands::Card>> held) {
    for (const auto& [seat, play] : table.history())
        held[seat - 1].insert(held[seat - 1].end(), play.cards.begin(), play.cards.end());
    std::vector<hands::Hand> dealt;
    dealt.reserve(held.size());
    for (const std::vector<hands::Card>& cards : held) dealt.push_back(game.hand(cards));
    hands::Table other = game.table(dealt, table.shown());
    for (const hands::Turn& turn : table.history()) other.play(turn.play);
    return other;
}

}  // namespace cutwork::test
