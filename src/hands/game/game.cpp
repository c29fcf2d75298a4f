#include "cutwork/hands/game.hpp"

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/error.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/game/best_splits.hpp"
#include "hands/game/card_assigner.hpp"
#include "hands/game/compiled_game.hpp"
#include "hands/game/kicker_swaps.hpp"

namespace cutwork::hands {
namespace {

std::shared_ptr<const CompiledGame> compile(detail::ByteSource bytes, const std::string& source,
                                            const GameOptions& options) {
    return std::make_shared<const CompiledGame>(rules_text(std::move(bytes), source), source, options.level);
}

}  // namespace

Game Game::built_in(std::string_view name, const GameOptions& options) {
    return Game(std::make_shared<const CompiledGame>(std::string(built_in_rules(name)), name, options.level));
}

Game Game::from_rules(std::string_view toml, const GameOptions& options, std::string_view source) {
    return Game(compile(detail::open_bytes(toml), std::string(source), options));
}

Game Game::load(const std::filesystem::path& path, const GameOptions& options) {
    return Game(compile(detail::open_file(path), detail::display_name(path), options));
}

const std::string& Game::name() const {
    return compiled_->rules().name;
}
const std::string& Game::rules() const {
    return compiled_->toml();
}
std::optional<Rank> Game::level() const {
    return compiled_->level();
}
int Game::hand_size() const {
    return compiled_->rules().hand_size;
}
int Game::copies() const {
    return compiled_->deck().copies();
}
const std::vector<Rank>& Game::ranks() const {
    return compiled_->deck().ranks();
}
const std::vector<Card>& Game::cards() const {
    return compiled_->deck().cards();
}
const std::vector<std::string>& Game::kinds() const {
    return compiled_->kinds();
}

Hand Game::hand(std::span<const Card> cards) const {
    PackedHand packed;
    for (const Card card : cards) compiled_->deck().add(packed, card);
    return hand_of(packed);
}

Hand Game::hand_from_douzero(std::span<const int> numbers) const {
    PackedHand packed;
    for (const int number : numbers) {
        const auto rank = rank_of_douzero(number);
        if (!rank)
            throw InputError(
                fmt::format("{} is not a douzero card; they are 3 to 14, 17, 20 and 30", number));
        compiled_->deck().add(packed, {*rank}, Notation::douzero);
    }
    return hand_of(packed);
}

int Game::fewest(const Hand& hand) const {
    static const SplitOptions plain;
    return fewest(hand, plain);
}

int Game::fewest(const Hand& hand, const SplitOptions& options) const {
    StopPoller poller(options.control);
    return compiled_->fewest(hand, *compiled_->solver_for(options.costs, options.keep_bombs), poller);
}

void Game::fewest_of_each(std::span<const Hand> hands, std::span<std::uint8_t> plays,
                          const SplitOptions& options) const {
    if (hands.size() != plays.size())
        throw InputError(
            fmt::format("there are {} hands, but room for {} answers", hands.size(), plays.size()));
    detail::Monitor monitor(options.control);
    compiled_->fewest_of_each(hands, plays, *compiled_->solver_for(options.costs, options.keep_bombs),
                              monitor);
}

Split Game::split(const Hand& hand, const SplitOptions& options) const {
    const BorrowedSolver solver = compiled_->solver_for(options.costs, options.keep_bombs);
    StopPoller poller(options.control);
    std::vector<Pattern> plays =
        best_patterns(*solver, compiled_->holding(hand, *solver, Question::split), poller);
    swap_in_weak_kickers(*compiled_, *solver, plays);
    return assign_split(*compiled_, *solver, hand, std::move(plays));
}

bool Game::for_each_best_split(const Hand& hand, const std::function<bool(const Split&)>& visit,
                               const SplitOptions& options) const {
    return walk_best_splits(*compiled_, hand, visit, options);
}

BestSplits Game::best_splits(const Hand& hand, std::size_t limit, const SplitOptions& options) const {
    BestSplits best;
    const auto keep = [&](const Split& split) {
        if (best.splits.size() == limit) return false;
        best.splits.push_back(split);
        return true;
    };
    best.complete = for_each_best_split(hand, keep, options);
    return best;
}

}  // namespace cutwork::hands
