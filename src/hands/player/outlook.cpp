#include "hands/player/outlook.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace cutwork::hands {
namespace {

constexpr int odds_steps = 32;
constexpr int most_trials = 13;

/// By the odds of a success, the trials and a count: the binomial chance of at least so many successes.
class BinomialTails {
public:
    BinomialTails() {
        for (int odds = 0; odds <= odds_steps; ++odds) {
            const float chance = static_cast<float>(odds) / odds_steps;
            auto& tails = tails_[odds];
            for (auto& tail : tails) tail[0] = 1;
            for (int trials = 1; trials <= most_trials; ++trials) {
                for (int count = 1; count <= trials; ++count)
                    tails[trials][count] =
                        chance * tails[trials - 1][count - 1] + (1 - chance) * tails[trials - 1][count];
            }
        }
    }

    [[nodiscard]] float at_least(int count, int trials, int odds) const {
        return tails_[odds][std::min(trials, most_trials)][count];
    }

private:
    std::array<std::array<std::array<float, 16>, most_trials + 1>, odds_steps + 1> tails_{};
};

const BinomialTails& binomial_tails() {
    static const BinomialTails tails;
    return tails;
}

}  // namespace

Chains::Chains(const Forms& forms) : first_(forms.all().data()), next_(forms.all().size()) {
    const auto chain = [](const Form* form) {
        if (form->step != off_ladder) return std::tuple(form->bomb ? -1 : -2, 0, 0);
        return std::tuple(form->kind, form->size, form->length);
    };
    const auto place = [&](const Form* form) {
        return std::tuple(chain(form), form->step, form->size, form->height, form);
    };
    std::vector<const Form*> rising(next_.size());
    std::iota(rising.begin(), rising.end(), first_);
    std::ranges::sort(rising, {}, place);
    for (std::size_t index = rising.size(); index-- > 0;) {
        const Form* form = rising[index];
        if (index + 1 < rising.size() && chain(form) == chain(rising[index + 1]))
            next_[index_of(*form)] = rising[index + 1];
        if (form->bomb && form->step != off_ladder) weakest_bomb_ = form;
    }
}

void Outlook::reset(const Pile& unseen) {
    unseen_ = unseen;
    unseen_count_ = unseen.size();
    rival_count_ = 0;
    ++round_;
}

void Outlook::add_rival(int cards_left) {
    rivals_[rival_count_++] = {cards_left, (cards_left * odds_steps + unseen_count_ - 1) / unseen_count_};
}

float Outlook::safety(const Form& form, int suit_height) {
    float chance = none_from(chains_.after(form));
    if (suit_height == 0 || form.suited) return chance;
    const bool has_higher_suit = std::ranges::any_of(all_suits, [&](Suit suit) {
        return deck_.height_of(suit) > suit_height && unseen_.suits[hands::index_of(suit)][form.top] > 0;
    });
    return has_higher_suit ? none_from(&form) : chance;
}

float Outlook::chance_of_no_bomb() {
    return none_from(chains_.weakest_bomb());
}

float Outlook::none_from(const Form* form) {
    if (form == nullptr) return 1;
    Known& known = known_[chains_.index_of(*form)];
    if (known.round == round_) return known.chance;
    float chance = none_from(chains_.after(*form));
    if (unseen_.naturals.contains(form->body)) {
        for (int rival = 0; rival < rival_count_; ++rival)
            chance *= 1 - chance_to_hold(*form, rivals_[rival]);
    }
    known = {round_, chance};
    return chance;
}

float Outlook::chance_to_hold(const Form& form, const Rival& rival) const {
    if (form.size > rival.cards_left) return 0;
    const BinomialTails& tails = binomial_tails();
    const auto among = [&](RankCounts cards) {
        if (form.shape == Shape::flush) return tails.at_least(form.size, cards.total(), rival.odds);
        float chance = 1;
        for (RankCounts body = form.body; !body.empty() && chance > 0;) {
            const int slot = body.lowest_slot();
            chance *= tails.at_least(body[slot], cards[slot], rival.odds);
            body = body.without_slot(slot);
        }
        return chance;
    };
    if (!form.suited) return among(unseen_.naturals);
    float none = 1;
    for (const RankCounts suit : unseen_.suits) none *= 1 - among(suit);
    return 1 - none;
}

}  // namespace cutwork::hands
