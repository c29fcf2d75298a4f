#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutwork/hands/cards.hpp"
#include "cutwork/hands/endgames.hpp"
#include "cutwork/hands/odds.hpp"
#include "cutwork/hands/player.hpp"
#include "cutwork/hands/plays.hpp"
#include "cutwork/hands/table.hpp"

namespace cutwork::hands {

struct GameOptions {
    /// Required by a game that has a level rank, such as Guandan, and refused by any other.
    std::optional<Rank> level;
};

struct BuiltInGame {
    std::string name;
    std::string about;  ///< One line.
    std::string rules;  ///< TOML, as `Game::from_rules` reads it.
};

[[nodiscard]] std::vector<BuiltInGame> built_in_games();
/// The TOML of one of them, also by such names as "Dou Dizhu" and "斗地主". Throws `InputError` if there is
/// none of that name.
[[nodiscard]] std::string_view built_in_rules(std::string_view name);

class CompiledGame;

/// A game's rules, compiled. It is immutable and cheap to copy, any number of threads may use it at once,
/// and it holds no lock and no thread, so it also works after `fork`.
///
/// Every call throws `InputError` if its cards do not fit the deck, or lack suits that the question needs.
class Game {
public:
    [[nodiscard]] static Game built_in(std::string_view name, const GameOptions& options = {});
    /// From the text of a rules file (docs/house-rules.md). Messages call it `source`.
    [[nodiscard]] static Game from_rules(std::string_view toml, const GameOptions& options = {},
                                         std::string_view source = "rules");
    [[nodiscard]] static Game load(const std::filesystem::path& path, const GameOptions& options = {});

    [[nodiscard]] const std::string& name() const;
    /// The TOML that it was made from. With `level`, that is all it takes to make the game again.
    [[nodiscard]] const std::string& rules() const;
    [[nodiscard]] std::optional<Rank> level() const;
    /// How many cards a player is dealt.
    [[nodiscard]] int hand_size() const;
    /// How many of each card the deck has.
    [[nodiscard]] int copies() const;
    /// The ordinary ranks from low to high, whatever the level, then the special cards.
    [[nodiscard]] const std::vector<Rank>& ranks() const;
    /// Each card of the deck once, by `ranks`, and within a rank by suit from low to high.
    [[nodiscard]] const std::vector<Card>& cards() const;
    /// The names of its kinds of play.
    [[nodiscard]] const std::vector<std::string>& kinds() const;

    /// Reads cards as people write and paste them. Text with no card in it is the empty hand.
    [[nodiscard]] Hand parse(std::string_view text, Notation notation = Notation::standard) const;
    /// The same for a play to beat, where "pass" is also the empty hand.
    [[nodiscard]] Hand parse_play(std::string_view text, Notation notation = Notation::standard) const;
    /// The same for cards that may be more than a hand, such as those played. `odds` holds them to the deck.
    [[nodiscard]] std::vector<Card> parse_cards(std::string_view text,
                                                Notation notation = Notation::standard) const;
    [[nodiscard]] Hand hand(std::span<const Card> cards) const;
    /// From DouZero's integers: 3 to 14, 17 for the 2, and 20 and 30 for the jokers.
    [[nodiscard]] Hand hand_from_douzero(std::span<const int> numbers) const;
    /// From how many are held of each of `ranks()`, or of each of `cards()`; the length tells which.
    [[nodiscard]] Hand hand_from_counts(std::span<const std::uint8_t> counts) const;

    /// The fewest plays that empty the hand. Neither form allocates, unless it throws.
    [[nodiscard]] int fewest(const Hand& hand) const;
    [[nodiscard]] int fewest(std::span<const std::uint8_t> counts) const;
    /// The plays in the best split.
    [[nodiscard]] int fewest(const Hand& hand, const SplitOptions& options) const;
    /// The same for each hand, into `plays`, on the calling thread. It is quicker than a call for each.
    void fewest_of_each(std::span<const Hand> hands, std::span<std::uint8_t> plays,
                        const SplitOptions& options = {}) const;
    /// The same for each row of `counts`, into `plays`, on the threads of `options.control`.
    /// There is a row for each element of `plays`, as `hand_from_counts` takes it. An error names the
    /// first bad row, counting from 0.
    void fewest_batch(std::span<const std::uint8_t> counts, std::span<std::uint8_t> plays,
                      const SplitOptions& options = {}) const;

    /// One best split, always the same for the same hand. No kicker in it could change places with a weaker
    /// single or pair that is played alone.
    [[nodiscard]] Split split(const Hand& hand, const SplitOptions& options = {}) const;
    /// Shows `visit` every distinct best split until it returns false, and returns whether it never did.
    /// Splits are the same if their plays have the same kinds and ranks, and suits where those matter.
    bool for_each_best_split(const Hand& hand, const std::function<bool(const Split&)>& visit,
                             const SplitOptions& options = {}) const;
    /// The first `limit` of those. A large hand can have millions.
    [[nodiscard]] BestSplits best_splits(const Hand& hand, std::size_t limit = SIZE_MAX,
                                         const SplitOptions& options = {}) const;

    /// The split that a good player would lay out. It has the least score, then the most bombs, then the
    /// weakest kickers in the game's order, and then the fewest wild cards outside bombs.
    [[nodiscard]] Arrangement arrange(const Hand& hand, const ArrangeOptions& options = {}) const;
    /// The `count` best that differ by more than kickers and suits, the best first, or all if there are
    /// fewer.
    [[nodiscard]] std::vector<Arrangement> arrangements(const Hand& hand, std::size_t count,
                                                        const ArrangeOptions& options = {}) const;

    /// Each distinct legal play, by its cost plus `cost_left`, then by `left`, then from low to high.
    [[nodiscard]] std::vector<Move> moves(const Hand& hand, const MoveOptions& options = {}) const;
    /// The same for `rows` hands, each a row as `hand_from_counts` takes it, on the threads of
    /// `options.control`. An error names the first bad row, counting from 0.
    [[nodiscard]] MovesBatch moves_batch(std::span<const std::uint8_t> counts, std::size_t rows,
                                         const MovesBatchOptions& options = {}) const;
    [[nodiscard]] Check check(const Hand& cards, const CheckOptions& options = {}) const;

    /// Reads `HAND / HAND / ...`, each as `parse` does. Text with no card and no slash holds no hand.
    [[nodiscard]] std::vector<Hand> parse_hands(std::string_view text,
                                                Notation notation = Notation::standard) const;
    /// Who wins with these 2 to 4 hands face up and best play: the side of the first seat to empty its hand.
    /// The time grows exponentially with the cards. Past a time limit it throws, and never guesses.
    [[nodiscard]] Solution solve(std::span<const Hand> hands, const SolveOptions& options = {}) const;

    /// How the fewest plays is distributed over all deals that have the `held` cards, or how many of them can
    /// make a kind of play. Throws `LimitError` at once if the exact answer is out of reach (docs/odds.md).
    [[nodiscard]] Odds odds(const Hand& held = {}, const OddsOptions& options = {}) const;

    // Whole deals (docs/playing.md). These throw `InputError` unless the rules have a [table].

    /// Reads cards as `parse_play` does, and then any "as KIND:RANK".
    [[nodiscard]] ToldMove parse_move(std::string_view text, Notation notation = Notation::standard) const;
    /// Reads `MOVE / MOVE / ...`. Text with no move and no slash holds none.
    [[nodiscard]] std::vector<ToldMove> parse_history(std::string_view text,
                                                      Notation notation = Notation::standard) const;

    /// A random deal, which a seed repeats.
    [[nodiscard]] Table table(std::optional<std::uint64_t> seed = {}) const;
    /// The deal of these hands, in the order of the seats. `shown` is empty if it is not known.
    [[nodiscard]] Table table(std::span<const Hand> hands, const Hand& shown = {}) const;
    /// Random deals, the first as `table` makes it. The tables keep the threads of `control` for their steps.
    [[nodiscard]] Tables tables(std::size_t count, std::optional<std::uint64_t> seed = {},
                                const Control& control = {}) const;

    /// Every legal move of the seat that is to move after the `history`, which has each play and pass from
    /// the first lead, and that now holds the `hand`. The best comes first. `shown` is as in `Table::shown`,
    /// or empty. A history that the rules or the cards contradict is an error that names the play.
    [[nodiscard]] std::vector<Advice> advise(const Hand& hand, std::span<const ToldMove> history = {},
                                             const Hand& shown = {}, const AdviseOptions& options = {}) const;
    /// The estimated chance of winning as seat 1, over the cards that the hand is short of that seat's.
    [[nodiscard]] double strength(const Hand& hand, const StrengthOptions& options = {}) const;
    /// The name of the built-in player that knows these rules, or an empty one.
    [[nodiscard]] std::string_view built_in_player() const;

    /// Learns a player for every level of these rules by self-play, and writes it to `output`. It saves there
    /// as it goes, and whenever it is stopped; the same call then goes on from that point. It refuses to
    /// replace any other file.
    Player train(const std::filesystem::path& output, const TrainOptions& options) const;
    [[nodiscard]] Match match(const Contestant& first, const Contestant& second,
                              const MatchOptions& options = {}) const;

private:
    explicit Game(std::shared_ptr<const CompiledGame> compiled) : compiled_(std::move(compiled)) {}

    std::shared_ptr<const CompiledGame> compiled_;
};

}  // namespace cutwork::hands
