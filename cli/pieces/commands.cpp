#include "pieces/commands.hpp"

namespace cutwork::cli {

void add_pieces_commands(Command& program) {
    Command parent = program.subcommand("pieces", "The connected pieces of a sheet or graph");
    add_count_command(parent);
    add_list_command(parent);
    add_sample_command(parent);
    add_best_command(parent);
    add_scan_command(parent);
    add_census_command(parent);
    add_orbits_command(parent);
    add_info_command(parent);
    add_merge_command(parent);
    parent.examples({
        "cutwork pieces count --grid 3x4 -k 5",
        "cutwork pieces list --grid 3x4 -k 5 --limit 3 --draw",
        "cutwork pieces sample --grid 10x10 -k 50 --seed 1",
        "cutwork pieces count --graph network.csv -k 3..6",
    });
}

}  // namespace cutwork::cli
