#include "pieces/search/count/link_cache.hpp"

#include <algorithm>
#include <cassert>

namespace cutwork::pieces::search {

LinkCache::LinkCache(const OrderedGraph& graph, const Footprint& footprint, WorkCounter& work)
    : graph_(&graph), work_(&work), extents_(graph.size()), columns_(graph.size()) {
    cache_words_ = footprint.cache_words(work.monitor());
    capacity_ = cache_words_ + footprint.link_words();
}

void LinkCache::build(Position vertex) {
    words_.reserve(capacity_);  // Growing by steps would briefly hold the old words and the new.
    if (words_.size() > cache_words_) {
        words_.clear();
        for (const Position cached : cached_) extents_[cached] = {};
        cached_.clear();
    }
    const std::span<const Position> around = graph_->neighbours(vertex);
    rows_.resize(std::max(rows_.size(), around.size()));
    for (std::uint32_t row = 0; row < around.size(); ++row) {
        columns_[around[row]] = row + 1;
    }
    // Each edge is found from its later end, whose earlier neighbours are few: hubs come first.
    for (std::uint32_t row = 0; row < around.size(); ++row) {
        const std::span<const Position> others = graph_->neighbours(around[row]);
        for (auto other = others.rbegin(); other != others.rend() && *other < around[row]; ++other) {
            if (columns_[*other] != 0) {
                rows_[row].push_back(columns_[*other] - 1);
                rows_[columns_[*other] - 1].push_back(row);
            }
        }
        work_->spend_once(others.size());
    }
    const std::size_t first = words_.size();
    for (std::uint32_t row = 0; row < around.size(); ++row) {
        columns_[around[row]] = 0;
        append_row(row);
    }
    assert(words_.size() <= capacity_);
    if (words_.size() > first) cached_.push_back(vertex);
    extents_[vertex] = {static_cast<std::uint32_t>(words_.size() > first ? first : 0),
                        static_cast<std::uint32_t>(words_.size() - first)};
}

// A row's columns rise and then fall, so a word may be split in two, which changes no count.
void LinkCache::append_row(std::uint32_t row) {
    const std::size_t first = words_.size();
    for (const std::uint32_t column : rows_[row]) {
        if (words_.size() == first || words_.back().word != column / 64) {
            words_.push_back({.bits = 0, .row = row, .word = column / 64});
        }
        words_.back().bits |= std::uint64_t{1} << (column % 64);
    }
    rows_[row].clear();
}

}  // namespace cutwork::pieces::search
