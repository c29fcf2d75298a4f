#pragma once

#include <memory>
#include <vector>

#include "cutwork/hands/game.hpp"
#include "hands/table/referee.hpp"

namespace cutwork::hands {

/// The referee's deal, and beside it the same in the caller's own cards, whose suits the rules may not see.
struct Table::State {
    Game game;
    std::shared_ptr<const Referee> referee;
    World world;
    std::vector<Step> past;
    std::vector<Hand> hands;
    Hand shown;
    std::vector<Turn> history;
};

}  // namespace cutwork::hands
