#pragma once

// A player's file, whose bytes docs/stored-files.md describes.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "hands/player/network.hpp"
#include "hands/rules/rules.hpp"

namespace cutwork::hands {

struct TrainedPlayer {
    std::string toml;
    Rules rules;  ///< Those of `toml`.
    std::uint64_t seed = 0;
    std::uint64_t planned_deals = 0;
    std::uint64_t deals = 0;
    Network network;
    /// What training needs to go on. Until it is finished the file holds these, and the weights unrounded.
    std::uint64_t updates = 0;
    std::vector<Block> mean_squares;

    [[nodiscard]] bool is_finished() const { return deals == planned_deals; }
};

/// Throws `WriteError`.
void save_player(const TrainedPlayer& player, const std::filesystem::path& path);

}  // namespace cutwork::hands
