#include <new>

#include "command.hpp"
#include "cutwork/detail/process.hpp"
#include "cutwork/error.hpp"
#include "hands/commands.hpp"
#include "partitions/commands.hpp"
#include "pieces/commands.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

void declare_program(Command& program) {
    add_hands_commands(program);
    add_pieces_commands(program);
    add_partitions_commands(program);
    program.examples({
        "cutwork hands split -g nwerc 2h 3c 4d 5d 6s Th Qc Qs Ad Tc Ts 9c 9d",
        "cutwork hands moves -g doudizhu 33344456BR --beat 33",
        "cutwork pieces count --grid 3x4 -k 5",
        "cutwork pieces sample --grid 10x10 -k 50 --draw",
        "cutwork partitions best --grid 6x6 -d 4 --equal --draw",
    });
}

/// Runs `action`, and turns whatever it throws into a line of standard error and a status.
Status guarded(Console& console, const Action& action) {
    const auto fail = [&](std::string_view message, Status status) {
        lift_deadline();
        console.notice(message);
        return status;
    };
    try {
        return action(console);
    } catch (const ClosedPipe&) {
        return Status::done;
    } catch (const Cancelled& error) {
        return fail(error.what(), Status::interrupted);
    } catch (const LimitError& error) {
        return fail(error.draft(), Status::limit_reached);
    } catch (const WriteError& error) {
        return fail(error.draft(), Status::write_failed);
    } catch (const Error& error) {
        return fail(error.draft(), Status::bad_input);
    } catch (const std::bad_alloc&) {
        return fail("the system has no more memory to give", Status::limit_reached);
    } catch (const std::exception& error) {
        return fail(error.what(), Status::bad_input);
    }
}

Status run(int argc, char** argv) {
    handle_signals();
    Console console;
    return guarded(console, [&](Console&) {
        const Action action =
            Command::parse("Exact, fast answers for hands of cards, and pieces and partitions of graphs",
                           declare_program, detail::arguments_in_utf8(argc, argv));
        Status status = Status::done;
        try {
            status = action(console);
        } catch (...) {
            console.clear_progress();
            console.out().outlast_reader();  // A closed pipe must not hide the fault.
            console.out().flush();           // The results that came before the fault stand.
            throw;
        }
        console.clear_progress();
        console.out().flush();
        lift_deadline();
        return status;
    });
}

}  // namespace
}  // namespace cutwork::cli

int main(int argc, char** argv) {
    return static_cast<int>(cutwork::cli::run(argc, argv));
}
