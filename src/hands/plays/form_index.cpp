#include "hands/plays/form_index.hpp"

#include <functional>
#include <numeric>
#include <tuple>

namespace cutwork::hands {

FormIndex::FormIndex(const Forms& forms)
    : rising_(forms.all().size()), fitting_((rising_.size() + 63) / 64), answering_(fitting_.size()) {
    const auto place = [](const Form* form) {
        return std::tuple(form->step, form->step == off_ladder ? 0 : form->size, form->height, form->size,
                          form);
    };
    std::iota(rising_.begin(), rising_.end(), forms.all().data());
    std::sort(rising_.begin(), rising_.end(),
              [&](const Form* a, const Form* b) { return place(a) < place(b); });
    for (std::size_t index = 0; index < rising_.size(); ++index) {
        for (int slot = 0; slot < slot_count; ++slot)
            fitting_[index / 64][slot][rising_[index]->body[slot]] |= std::uint64_t{1} << index % 64;
        for (int kind = 0; kind < most_kinds; ++kind) {
            if (kind == rising_[index]->kind || rising_[index]->step != off_ladder)
                answering_[index / 64][kind] |= std::uint64_t{1} << index % 64;
        }
    }
    for (auto& by_slot : fitting_) {
        for (auto& by_count : by_slot)
            std::partial_sum(by_count.begin(), by_count.end(), by_count.begin(), std::bit_or());
    }
}

}  // namespace cutwork::hands
