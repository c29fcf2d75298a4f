#include "hands/commands.hpp"

namespace cutwork::cli {

void add_hands_commands(Command& program) {
    Command command = program.subcommand("hands", "The fewest plays that empty a hand of cards");
    add_split_command(command);
    add_arrange_command(command);
    add_moves_command(command);
    add_check_command(command);
    add_solve_command(command);
    add_odds_command(command);
    add_advise_command(command);
    add_strength_command(command);
    add_train_command(command);
    add_match_command(command);
    add_games_command(command);
    add_judge_command(command);
    command.examples({
        "cutwork hands split -g nwerc 2h 3c 4d 5d 6s Th Qc Qs Ad Tc Ts 9c 9d",
        "cutwork hands arrange -g doudizhu 33334456789BR",
        "cutwork hands moves -g doudizhu 33344456BR --beat 33",
        "cutwork hands solve -g doudizhu 3455KK / 345522 --line",
        "cutwork hands advise -g doudizhu 4467789TTJQQKAA2R --history \"33 / 55\"",
        "cutwork hands games",
    });
}

}  // namespace cutwork::cli
