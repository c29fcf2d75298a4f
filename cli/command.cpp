#include "command.hpp"

#include <filesystem>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "cutwork/version.hpp"

namespace cutwork::cli {
namespace {

Action printing(std::string text) {
    return [text = std::move(text)](Console& console) {
        console.out().write(text);
        return Status::done;
    };
}

/// The last subcommand that the arguments named, and the words that lead to it.
struct Reached {
    const CLI::App* app;
    std::string words;

    explicit Reached(const CLI::App& program) : app(&program), words(program.get_name()) {
        while (!app->get_subcommands().empty()) {
            app = app->get_subcommands().front();
            words += " " + app->get_name();
        }
    }

    [[nodiscard]] std::vector<std::string> choices() const {
        std::vector<std::string> names;
        for (const CLI::App* choice : app->get_subcommands({})) names.push_back(choice->get_name());
        return names;
    }
};

[[noreturn]] void refuse_usage(const CLI::App& program, const std::string& fault) {
    const Reached reached(program);
    const std::vector<std::string> extra = program.remaining(true);
    std::string cause = detail::printable(fault);
    if (const auto choices = reached.choices(); !choices.empty()) {
        cause = fmt::format(
            "{}; choose from {}",
            extra.empty() ? "a command is missing" : detail::quote(extra[0]) + " is not a command",
            fmt::join(choices, ", "));
    } else if (!extra.empty()) {
        cause = detail::quote(extra[0]) +
                (extra[0].starts_with('-') ? " is not an option here" : " belongs to no option");
    }
    throw InputError(fmt::format("{}; see `{} --help`", cause, reached.words));
}

}  // namespace

Action Command::parse(const std::string& summary, const Declare& declare,
                      std::vector<std::string> arguments) {
    Action chosen;
    CLI::App program(summary, "cutwork");
    program.get_formatter()->column_width(32);
    program.set_version_flag("--version", fmt::format("cutwork {}\n", version()),
                             "Print the version and exit");
    Command root(program, chosen);
    declare(root);
    try {
        std::ranges::reverse(arguments);  // CLI11 takes them from the back.
        program.parse(arguments);
    } catch (const CLI::CallForVersion& request) {
        return printing(request.what());
    } catch (const CLI::CallForHelp&) {
        const Reached reached(program);
        const std::size_t last_space = reached.words.rfind(' ');
        return printing(
            reached.app->help(last_space == std::string::npos ? "" : reached.words.substr(0, last_space)));
    } catch (const CLI::ParseError& error) {
        refuse_usage(program, error.what());
    }
    if (!chosen) refuse_usage(program, "");
    return chosen;
}

Command Command::subcommand(const std::string& name, const std::string& summary) {
    app_->require_subcommand(0, 1);
    return {*app_->add_subcommand(name, summary)->footer(""), *chosen_};
}

Command& Command::flag(const std::string& names, bool& given, const std::string& help) {
    app_->add_flag(names, given, help);
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value_name,
                         std::optional<std::string>& value, const std::string& help) {
    return option(
        names, value_name, [&value](const std::string& text) { value = text; }, help);
}

Command& Command::option(const std::string& names, const std::string& value_name,
                         std::vector<std::string>& values, const std::string& help) {
    const auto keep = [&values](const CLI::results_t& given) {
        values = given;
        return true;
    };
    app_->add_option(names, CLI::callback_t(keep), help)->type_name(value_name)->take_all();
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value_name,
                         const std::function<void(const std::string&)>& take, const std::string& help) {
    const auto take_once = [take, name = names.substr(names.rfind(',') + 1)](const CLI::results_t& given) {
        if (given.size() > 1) throw InputError(fmt::format("{} is given more than once", name));
        try {
            take(given.front());
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", name, error.draft()));
        }
        return true;
    };
    app_->add_option(names, CLI::callback_t(take_once), help)->type_name(value_name)->take_all();
    return *this;
}

Command& Command::file(const std::string& names, OptionalPath& path, const std::string& help) {
    const auto take = [&path](const std::string& text) { path = detail::path_of(text); };
    return option(names, "FILE", take, help);
}

Command& Command::output(const std::string& names, OptionalPath& path, const std::string& help) {
    const auto take = [app = app_, names, &path](const std::string& text) {
        path = detail::path_of(text);
        for (const CLI::Option* other : app->get_options()) {
            if (other->get_type_name() != "FILE" || other->check_name(names) || other->empty()) continue;
            if (std::error_code missing;
                std::filesystem::equivalent(*path, detail::path_of(other->results().front()), missing)) {
                throw InputError(
                    fmt::format("{} is also given to {}, and would be overwritten; name another file",
                                detail::quote(text), other->get_name()));
            }
        }
    };
    return option(names, "FILE", take, help);
}

Command& Command::positionals(const std::string& name, std::vector<std::string>& values,
                              const std::string& help) {
    // A list that may take extra values has "[3, 4]" cut up at its commas, so this one expects them all.
    constexpr int any_number = CLI::detail::expected_max_vector_size;
    app_->add_option(name, values, help)
        ->type_name("")
        ->expected(any_number, any_number)
        ->allow_extra_args(false)
        ->take_all();
    return *this;
}

Command& Command::note_followers(const std::string& name, std::vector<std::vector<std::size_t>>& places) {
    CLI::Option* leader = app_->get_option(name);
    leader->each([app = app_, leader, &places](const std::string&) {
        places.clear();
        std::size_t positionals = 0;
        bool follows = false;
        for (const CLI::Option* given : app->parse_order()) {
            if (!given->get_positional()) {
                follows = given == leader;
                if (follows) places.emplace_back();
                continue;
            }
            if (follows) places.back().push_back(positionals);
            ++positionals;
        }
    });
    return *this;
}

Command& Command::examples(const std::vector<std::string>& lines) {
    app_->footer(fmt::format("Examples:\n  {}", fmt::join(lines, "\n  ")));
    return *this;
}

void Command::runs(Action action) {
    app_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
}

}  // namespace cutwork::cli
