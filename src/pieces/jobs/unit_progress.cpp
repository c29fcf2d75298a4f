#include "pieces/jobs/unit_progress.hpp"

#include <algorithm>
#include <cassert>

#include "cutwork/error.hpp"
#include "numbers/moduli.hpp"

namespace cutwork::pieces::jobs {
namespace {

void add_to(Tally& sum, const Tally& more) {
    assert(sum.size() >= more.size());
    for (std::size_t entry = 0; entry < more.size(); ++entry) sum[entry] += more[entry];
}

}  // namespace

UnitProgress::UnitProgress(const CountPlan& plan) {
    for (const Part& part : plan.parts) {
        PartProgress progress{.units = std::vector(part.unit_count(), UnitStatus::pending),
                              .sum = Tally(part.problem.tally_size())};
        const auto* sweep = std::get_if<Part::Sweep>(&part.engine);
        if (sweep != nullptr && !sweep->moduli.empty()) progress.period = product_of(sweep->moduli);
        parts_.push_back(std::move(progress));
    }
}

UnitProgress::UnitProgress(const CountPlan& plan, const std::vector<UnitId>& units) : UnitProgress(plan) {
    for (PartProgress& part : parts_) std::fill(part.units.begin(), part.units.end(), UnitStatus::elsewhere);
    for (const UnitId id : units) parts_.at(id.part).units.at(id.unit) = UnitStatus::pending;
}

std::vector<UnitId> UnitProgress::pending() const {
    std::vector<UnitId> units;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        for (std::size_t unit = 0; unit < parts_[part].units.size(); ++unit) {
            if (is_pending({part, unit})) units.push_back({part, unit});
        }
    }
    return units;
}

bool UnitProgress::is_pending(UnitId id) const {
    return id.part < parts_.size() && id.unit < parts_[id.part].units.size() &&
           parts_[id.part].units[id.unit] == UnitStatus::pending;
}

bool UnitProgress::is_complete() const {
    for (const PartProgress& part : parts_) {
        for (const UnitStatus status : part.units) {
            if (status != UnitStatus::done) return false;
        }
    }
    return true;
}

double UnitProgress::fraction_done(const CountPlan& plan) const {
    double done = 0;
    double own = 0;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const std::vector<double> weights = plan.parts[part].unit_weights();
        for (std::size_t unit = 0; unit < weights.size(); ++unit) {
            if (parts_[part].units[unit] == UnitStatus::done) done += weights[unit];
            if (parts_[part].units[unit] != UnitStatus::elsewhere) own += weights[unit];
        }
    }
    return own > 0 ? done / own : 1;
}

void UnitProgress::complete(UnitId id, const Tally& tally) {
    assert(is_pending(id));
    // Running out of memory halfway would leave a sum that no set of units explains, so work on a copy.
    Tally sum = parts_[id.part].sum;
    add_to(sum, tally);
    parts_[id.part].sum = std::move(sum);
    parts_[id.part].units[id.unit] = UnitStatus::done;
}

bool UnitProgress::has_shape_of(const UnitProgress& other) const {
    return std::equal(parts_.begin(), parts_.end(), other.parts_.begin(), other.parts_.end(),
                      [](const PartProgress& a, const PartProgress& b) {
                          return a.units.size() == b.units.size() && a.period == b.period &&
                                 a.sum.size() == b.sum.size();
                      });
}

bool UnitProgress::absorb(const UnitProgress& other) {
    assert(has_shape_of(other));
    std::vector<PartProgress> joined = parts_;
    for (std::size_t part = 0; part < joined.size(); ++part) {
        const PartProgress& theirs = other.parts_[part];
        for (std::size_t unit = 0; unit < theirs.units.size(); ++unit) {
            if (theirs.units[unit] != UnitStatus::done) continue;
            if (std::exchange(joined[part].units[unit], UnitStatus::done) == UnitStatus::done) return false;
        }
        add_to(joined[part].sum, theirs.sum);
    }
    parts_ = std::move(joined);
    return true;
}

Counts UnitProgress::answer(const AnswerForm& form) const {
    assert(is_complete());
    Tally total;
    for (const PartProgress& part : parts_) {
        total.resize(std::max(total.size(), part.sum.size()));
        for (std::size_t entry = 0; entry < part.sum.size(); ++entry)
            total[entry] += part.period != 0 ? part.sum[entry] % part.period : part.sum[entry];
    }
    for (std::size_t entry = 0; form.group_order > 1 && entry < total.size(); ++entry) {
        if (total[entry] % form.group_order != 0)
            throw InputError("the parts of the count do not add up to whole shapes");
        total[entry] /= form.group_order;
    }
    return {form.sizes, form.total_only, form.modulus, std::move(total)};
}

void UnitProgress::write(ByteWriter& out) const {
    out.number(parts_.size());
    for (const PartProgress& part : parts_) {
        out.number(part.units.size());
        for (const UnitStatus status : part.units) out.number(static_cast<std::uint64_t>(status));
        out.count(part.period);
        out.number(part.sum.size());
        for (const Count& entry : part.sum) out.count(entry);
    }
}

UnitProgress UnitProgress::read(ByteReader& in) {
    UnitProgress progress;
    for (std::uint64_t parts = in.number(); parts > 0; --parts) {
        PartProgress& part = progress.parts_.emplace_back();
        for (std::uint64_t left = in.number(); left > 0; --left)
            part.units.push_back(static_cast<UnitStatus>(in.number_below(3)));
        part.period = in.count();
        for (std::uint64_t left = in.number(); left > 0; --left) part.sum.push_back(in.count());
    }
    return progress;
}

}  // namespace cutwork::pieces::jobs
