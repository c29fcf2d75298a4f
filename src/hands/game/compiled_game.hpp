#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "core/run/once.hpp"
#include "cutwork/hands/game.hpp"
#include "hands/automaton/minimal_automaton.hpp"
#include "hands/notation/known_words.hpp"
#include "hands/plays/form_index.hpp"
#include "hands/solver/search.hpp"

namespace cutwork::hands {

/// A solver for the length of a call: usually one that the game keeps, else one made for the call.
class BorrowedSolver {
public:
    explicit BorrowedSolver(const CostedSolver& kept) : solver_(&kept) {}
    explicit BorrowedSolver(std::unique_ptr<const CostedSolver> made)
        : made_(std::move(made)), solver_(made_.get()) {}

    const CostedSolver& operator*() const { return *solver_; }
    const CostedSolver* operator->() const { return solver_; }

private:
    std::unique_ptr<const CostedSolver> made_;
    const CostedSolver* solver_;
};

/// What is being asked decides whether a hand must give its suits.
enum class Question : std::uint8_t { split, plays, beat };

/// What lies behind a `Game`: its rules, and every table that is made from them.
class CompiledGame {
public:
    CompiledGame(std::string toml, std::string_view source, std::optional<Rank> level);
    ~CompiledGame();
    CompiledGame(const CompiledGame&) = delete;
    CompiledGame& operator=(const CompiledGame&) = delete;

    [[nodiscard]] const std::string& toml() const { return toml_; }
    [[nodiscard]] std::optional<Rank> level() const { return level_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] const std::vector<std::string>& kinds() const { return kinds_; }
    /// Its index in `kinds`. Throws `InputError` if there is none of that name.
    [[nodiscard]] int kind_named(std::string_view name) const;
    [[nodiscard]] const Deck& deck() const { return deck_; }
    [[nodiscard]] const KnownWords& known_words() const { return known_words_; }
    [[nodiscard]] const Forms& forms() const { return tables_.forms; }
    [[nodiscard]] const FormIndex& form_index() const { return form_index_; }

    /// Where every play costs 1.
    [[nodiscard]] const CostedSolver& plain_solver() const { return plain_solver_; }
    /// Throws `InputError` for an unknown kind or a cost out of range.
    [[nodiscard]] BorrowedSolver solver_for(const Costs& costs, bool keep_bombs) const {
        return costs.empty() && !keep_bombs ? BorrowedSolver(plain_solver_)
                                            : solver_at(prices_of(costs, keep_bombs));
    }
    [[nodiscard]] BorrowedSolver solver_at(const Prices& prices) const;

    /// Throws `InputError` if the hand is not of this deck, or lacks suits that the question needs.
    void require_fit(const Hand& hand, const CostedSolver& solver, Question question) const {
        const bool may_need_suits =
            question != Question::split || solver.prices_suits() || deck_.suit_makes_wild();
        if (!deck_.holds(packing_of(hand)) || (may_need_suits && !hand.has_suits()))
            check_hand(hand, solver, question);
    }
    /// Throws as `require_fit` does.
    [[nodiscard]] Holding holding(const Hand& hand, const CostedSolver& solver, Question question) const {
        require_fit(hand, solver, question);
        const bool with_suits = question != Question::split || !solver.suited().empty();
        return {deck_.stock_of(packing_of(hand)),
                with_suits ? deck_.suits_of(packing_of(hand)) : SuitCounts{}};
    }

    /// The automaton, if it gives the solver's answers for all hands of up to so many cards.
    [[nodiscard]] const MinimalAutomaton* automaton_for(const CostedSolver& solver, int cards) const {
        return &solver == &plain_solver_ && cards <= automaton_.most_cards ? &automaton_ : nullptr;
    }
    /// The plays of a best split: from the automaton if it reads the hand, else by search.
    [[nodiscard]] int fewest(const Hand& hand, const CostedSolver& solver, StopPoller& poller) const;
    /// The same for each hand, but quicker.
    void fewest_of_each(std::span<const Hand> hands, std::span<std::uint8_t> plays,
                        const CostedSolver& solver, detail::Monitor& monitor) const;

    /// Whether the rules let a pattern be read so, which is in doubt only for a set of nothing but wild
    /// cards.
    [[nodiscard]] bool allows(const Pattern& pattern) const {
        return forms().allows(*pattern.form, pattern.cards);
    }
    /// Whether it is a single wild card that counts half a step above the card that it is played on.
    [[nodiscard]] bool is_half_step(const Pattern& pattern) const;
    /// Whether it is a set of nothing but wild cards that beats every other set of its size.
    [[nodiscard]] bool is_top_set(const Pattern& pattern) const;

    /// What a higher layer works out from the rules. The game has room for one such type, and makes it when
    /// it is first asked for.
    struct Derived {
        virtual ~Derived() = default;
    };
    template <class Type>
    [[nodiscard]] const Type& derived() const {
        return static_cast<const Type&>(derived_.get([this] { return std::make_unique<const Type>(*this); }));
    }

private:
    /// Each takes up to 5 MB, so together they stay far below 256 MB.
    static constexpr std::size_t most_kept_solvers = 24;

    [[nodiscard]] Prices prices_of(const Costs& costs, bool keep_bombs) const;
    void check_hand(const Hand& hand, const CostedSolver& solver, Question question) const;
    /// Writes the fewest plays of `Count` hands, or returns false if the automaton does not read them all.
    template <std::size_t Count>
    [[nodiscard]] bool look_up(const Hand* hands, std::uint8_t* plays) const;

    std::string toml_;
    std::optional<Rank> level_;
    Rules rules_;
    std::vector<std::string> kinds_;
    Deck deck_;
    KnownWords known_words_;
    PlayTables tables_;
    FormIndex form_index_{tables_.forms};
    bool has_flushes_;
    CostedSolver plain_solver_;
    MinimalAutomaton automaton_;  // It reads no hand unless the library holds this game's arcs.
    mutable std::array<std::atomic<const CostedSolver*>, most_kept_solvers>
        kept_solvers_{};  // Each is set once.
    Once<Derived> derived_;
};

}  // namespace cutwork::hands
