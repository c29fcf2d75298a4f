#pragma once

// A player for hidden hands. Unlike the rest of cutwork, what it says is an estimate.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cutwork/control.hpp"
#include "cutwork/hands/plays.hpp"

namespace cutwork::hands {

/// The most effort that may be asked for.
inline constexpr int max_effort = 1000;

struct TrainedPlayer;

/// A network that was trained for one set of rules, at any level. It is immutable and cheap to copy.
class Player {
public:
    /// Both throw `InputError` unless the bytes are a whole player's file. Messages call them `source`.
    [[nodiscard]] static Player load(const std::filesystem::path& path);
    [[nodiscard]] static Player from_bytes(std::string_view bytes, std::string_view source = "player");

    /// The name of the game that it was trained for.
    [[nodiscard]] const std::string& game() const;
    /// How many deals it has learnt from, and with what seed.
    [[nodiscard]] std::uint64_t deals() const;
    [[nodiscard]] std::uint64_t seed() const;

    /// For the library's own use.
    [[nodiscard]] const TrainedPlayer& trained() const { return *trained_; }

private:
    explicit Player(std::shared_ptr<const TrainedPlayer> trained) : trained_(std::move(trained)) {}

    std::shared_ptr<const TrainedPlayer> trained_;
};

/// What a player tries to make greatest: its mean score, or its chance of a win at any price.
enum class Aim : std::uint8_t { score, win };

/// "score" or "win". Throws `InputError` for any other name.
[[nodiscard]] Aim parse_aim(std::string_view name);

struct AdviseOptions {
    Aim aim = Aim::score;
    /// At 0 the network answers alone. Each unit adds a fixed amount of search, about 20 ms on one core.
    int effort = 0;
    /// For the search. With the same seed the advice is the same on every machine and any number of threads.
    std::uint64_t seed = 0;
    /// By default the game's built-in one.
    std::optional<Player> player;
    /// How the ranks of readings, and the cards in messages, are written.
    Notation notation = Notation::standard;
    Control control;
};

struct Advice {
    Play play;         ///< A pass has the kind "pass" and no cards.
    double win = 0;    ///< The estimated chance that the seat's side wins after this move.
    double score = 0;  ///< The seat's estimated mean score.
    /// Whether the win was proved, however the unseen cards lie and the opponents play.
    bool certain = false;

    friend bool operator==(const Advice&, const Advice&) = default;
};

struct StrengthOptions {
    std::optional<Player> player;
    Control control;
};

struct TrainOptions {
    std::uint64_t deals = 0;
    /// The same rules, deals and seed give the same file, however often training is stopped.
    std::uint64_t seed = 0;
    Control control;
};

struct Contestant {
    /// `greedy` plays what leaves the fewest plays, and `random` any legal move.
    enum class Method : std::uint8_t { player, greedy, random };

    Method method = Method::player;
    /// These three are as in `AdviseOptions`, and only for a player.
    std::optional<Player> player;
    Aim aim = Aim::score;
    int effort = 0;
};

struct MatchOptions {
    std::uint64_t deals = 1000;
    std::uint64_t seed = 0;
    Control control;
};

/// A mean over deals, with its 95% confidence interval.
struct MatchFigure {
    double mean = 0;
    double low = 0;
    double high = 0;
};

/// Each deal is played once for each side: the first contestant has that side, and the second all other
/// seats.
struct Match {
    std::uint64_t deals = 0;
    int sides = 0;      ///< Equal contestants win one game in so many.
    MatchFigure wins;   ///< The first contestant's share of the games.
    MatchFigure score;  ///< Its side's total score in a game.
};

}  // namespace cutwork::hands
