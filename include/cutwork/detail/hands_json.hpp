#pragma once

// Unstable, like all of cutwork::detail: any release may change it.

#include <array>
#include <span>
#include <string>
#include <vector>

#include "cutwork/hands/game.hpp"

namespace cutwork::detail {

/// Writes the results about hands as JSON, for the command, the C interface and the JavaScript package alike.
/// Each `append` adds one value, and no line end.
class HandsJson {
public:
    explicit HandsJson(hands::Notation notation);

    void append(std::string& json, const std::vector<hands::Card>& cards) const;
    void append(std::string& json, const hands::Split& split) const;
    void append(std::string& json, const hands::Arrangement& arrangement) const;
    void append(std::string& json, const std::vector<hands::Arrangement>& options) const;
    void append(std::string& json, const std::vector<hands::Move>& moves, bool with_costs) const;
    void append(std::string& json, const hands::Solution& solution, bool with_turn) const;
    void append(std::string& json, const std::vector<hands::Advice>& advice) const;
    /// All that the table holds, every hand included.
    void append(std::string& json, const hands::Table& table) const;
    static void append(std::string& json, const hands::Match& match);
    static void append(std::string& json, const hands::Player& player);
    static void append_strength(std::string& json, double win);
    static void append(std::string& json, const hands::Check& check);
    static void append(std::string& json, const hands::Odds& odds);
    static void append(std::string& json, const hands::BuiltInGame& game, bool with_rules);

    /// The best splits of a hand are written as they are found, of which there is at least one.
    void append_best_split(std::string& json, const hands::Split& split, bool is_first) const;
    static void end_best_splits(std::string& json, bool complete);

private:
    static constexpr std::size_t suit_places = static_cast<std::size_t>(hands::Suit::none) + 1;
    static constexpr std::size_t rank_places = static_cast<std::size_t>(hands::Rank::dragon) + 1;

    /// As a JSON string.
    [[nodiscard]] const std::string& name_of(hands::Card card) const {
        return names_[static_cast<std::size_t>(card.rank)][static_cast<std::size_t>(card.suit)];
    }
    /// The members "kind", "cards" and, if it has any, "wilds", without braces.
    void append_members(std::string& json, const hands::Play& play) const;
    /// The same with "rank", unless it is a pass.
    void append_ranked(std::string& json, const hands::Play& play) const;
    void append_plays(std::string& json, std::span<const hands::Play> plays) const;

    hands::Notation notation_;
    std::array<std::array<std::string, suit_places>, rank_places> names_;
};

}  // namespace cutwork::detail
