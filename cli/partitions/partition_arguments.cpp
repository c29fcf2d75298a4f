#include "partitions/partition_arguments.hpp"

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/question_arguments.hpp"

namespace cutwork::cli {
namespace {

/// A bare number is refused, since some would mean 5% by 5, and others by 0.05.
pieces::Decimal parse_percentage(std::string_view text) {
    text = detail::trimmed(text);
    if (text == "0") return 0;
    if (!text.ends_with('%'))
        throw InputError(fmt::format("{} has no percent sign; write such as 0.5%", detail::quote(text)));
    return pieces::Decimal::parse(
        pieces::Decimal::parse(detail::trimmed(text.substr(0, text.size() - 1))).to_string() + "e-2");
}

}  // namespace

void PartitionArguments::add_to(Command& command) {
    sheets.add_to(command);
    const auto take_bounds = [this](const std::string& text) {
        const pieces::Budget range = parse_range(text);
        constraints.least = range.least;
        constraints.most = range.most;
    };
    command
        .option(
            "-d,--parts", "N", [this](const std::string& text) { constraints.parts = parse_whole(text, 1); },
            "The number of parts (default: any)")
        .option("--bounds", "LO..HI", take_bounds, "What each part must weigh; either end may be left out")
        .option(
            "--tolerance", "P%",
            [this](const std::string& text) { constraints.tolerance = parse_percentage(text); },
            "How far a part may be from an equal share, such as 0.5%")
        .flag("--equal", equal, "Parts of exactly equal weight")
        .option(
            "--most-cuts", "N",
            [this](const std::string& text) { constraints.most_cuts = parse_whole(text, 0); },
            "Only partitions with at most N cut edges");
    weights.add_to(command, sheets);
    command.flag("--explain", explain, "Say how wide the sweep is, and which method was picked");
    add_threads_option(command, limits);
    add_limit_options(command, limits);
}

void PartitionArguments::for_each_sheet(
    Console& console, const std::function<void(const Sheet&, const partitions::Constraints&)>& use) const {
    if (equal && constraints.tolerance) throw InputError("--equal is --tolerance 0%; give one of them");
    weights.check(false);
    sheets.for_each(console, naming_errors([&](const Sheet& sheet) {
                        partitions::Constraints whole = constraints;
                        if (equal) whole.tolerance = 0;
                        if (weights.is_given()) whole.weights = weights.read(sheet);
                        use(sheet, whole);
                    }),
                    limits);
}

}  // namespace cutwork::cli
