// A set of candidates and free vertices extends the piece if each of its components holds a candidate, since
// candidates touch the piece and free vertices do not. W(j) is the number of such sets of j vertices.
//
// Notation. v and w are candidates, of which there are c. u and y are free vertices.
//   N(x), d(x)   the free neighbours of x, and their number
//   a(u), r(u)   the number of candidates that touch u, and the sum of their d; the *boundary* is where a > 0
//   i(v,u)       on an edge vu, the free vertices that touch both ends
//   e, b         on an edge uy, the free vertices and the candidates that touch both ends
//   hit(j,u)     C(c,j) - C(c - a(u), j): the sets of j candidates of which some touch u
//
// W(1) = c, and W(2) = C(c,2) + sum d(v).
//
// W(3), by the number of candidates in the set:
//   3   C(c,3)
//   2   sum hit(2,u)
//   1   v with two of N(v), or with u in N(v) and a neighbour of u outside N(v):
//       sum C(d(v),2) + sum a(u) d(u) - sum i(v,u)
//
// W(4), likewise:
//   4   C(c,4)
//   3   sum hit(3,u)
//   2   For a pair vw let M be the union of N(v) and N(w). Add two of M, or one of M and a neighbour of it
//       outside M: C(|M|,2) + (sum of d over M) - 2 (edges within M). With s common neighbours,
//         C(|M|,2) = C(d(v),2) + C(d(w),2) + d(v) d(w) - s (d(v) + d(w)) + s + C(s,2).
//       Over all pairs, the three terms therefore come to
//         (c-1) sum C(d(v),2) + sum d(v) d(w) - sum (a(u)-1) r(u) + sum C(a(u),2) + (four-cycles v u w y)
//         + sum d(u) hit(2,u)
//         - sum over edges uy, both ways round, of a(u) a(y) + b (c - a(u) - a(y)) + C(b,2),
//       where the last summand counts the pairs of candidates that between them touch both u and y.
//   1   For each v, this is W(3) with N(v) as the candidates. Let y have p neighbours in N(v). Then u in N(v)
//       keeps d(u) - i free neighbours, and y outside N(v) keeps d(y) - p, which gives
//         C(d(v),3) + sum C(d(u) - i, 2) - 2 T1
//         + sum over y outside N(v) of [p (d(v) - 2 + d(y)) - 3 C(p,2)],
//       where Tn counts the free triangles with n corners in N(v). Sum over every free y instead, and take
//       back those in N(v), for which p = i. Over all v that is
//         sum C(d(v),3) + sum [d(u) r(u) + a(u) (C(d(u),2) - 2 d(u) + sum of d over N(u))]
//         - 3 (four-cycles v u y u') + sum i (2i + 1 - 2 d(u) - d(v)) - 2 sum T1.
//       Last, summing e (2b - a(u)) over the edges uy, both ways round, gives the sum of -2 T1 + 6 T3. So
//       -2 sum T1 is that, less 6 for each four-clique of a candidate and three free vertices.
//
// The code gathers these terms by what they range over: the candidates (`add_candidates`), the boundary and
// its edges (`add_boundary_vertex`), the edges among a candidate's neighbours (`add_link_of`), and the cycles
// (`twice_cycle_terms`). The sum of b (c - a(u) - a(y)) is taken from the candidates' side, as that of
// i (c - 2 a(u)).

#include "pieces/search/count/closed_form_counter.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

namespace cutwork::pieces::search {

template <class Word>
class ClosedFormCounter::Formula : Survey {
public:
    Formula(ClosedFormCounter& counter, const Branch& branch)
        : Survey(*counter.scratch_, branch), c_(branch.width()) {
        assert(most_ <= depth);
    }

    Ways<Word> evaluate() {
        add_candidates();
        if (most_ > 2) {
            const std::span<const Position> boundary = find_boundary();
            for (const Position u : boundary) {
                add_boundary_vertex(u);
                partial_.work().check();
            }
            add_links_and_cycles(candidates_);
            clear_notes(boundary);
        }
        partial_.work().spend(steps_ + 2 * WorkCounter::call);
        return {1, c_, two_, three_, (2 * four_ + twice_four_) / 2};
    }

    double sample_steps(std::uint64_t offset) {
        add_candidates();
        if (most_ <= 2) return static_cast<double>(steps_ + 2 * WorkCounter::call);
        const std::span<const Position> boundary = find_boundary();
        auto steps = static_cast<double>(steps_ + 2 * WorkCounter::call);
        const auto sample = [&](std::span<const Position> vertices, std::size_t wanted, const auto& work) {
            const std::size_t stride = 1 + vertices.size() / wanted;
            const double before = partial_.work().steps() + static_cast<double>(steps_);
            for (std::size_t index = offset % stride; index < vertices.size(); index += stride)
                work(vertices[index]);
            steps += static_cast<double>(stride) *
                     (partial_.work().steps() + static_cast<double>(steps_) - before);
        };
        sample(boundary, 6, [&](Position u) { add_boundary_vertex(u); });
        sample(candidates_, 8, [&](Position v) { add_links_and_cycles({&v, 1}); });
        clear_notes(boundary);
        partial_.work().spend(steps_);
        return steps;
    }

private:
    void add_candidates() {
        Word degrees = 0;
        Word degree_pairs = 0;
        for (const Position v : candidates_) {
            const Word d = partial_.free_degree(v);
            four_ += triples(d) + d * degrees;
            degrees += d;
            degree_pairs += pairs(d);
        }
        two_ = pairs(c_) + degrees;
        three_ = triples(c_) + degree_pairs;
        four_ += triples(c_) * (c_ - 3) / 4 + (c_ - 1) * degree_pairs;
        steps_ += candidates_.size();
    }

    void add_boundary_vertex(Position u) {
        const Word a = notes_[u].attached;
        const Word d = partial_.free_degree(u);
        const Word hit_two = pairs(c_) - pairs(c_ - a);
        const Word hit_three = triples(c_) - triples(c_ - a);
        three_ += hit_two + a * d;
        four_ += hit_three + d * hit_two + pairs(a) + (d + 1 - a) * notes_[u].attached_degrees +
                 a * (pairs(d) - 2 * d);
        if (most_ < 4) return;
        // The sum of d over N(u), from the sets with one candidate, less that of a(y), from those with two.
        Word onward = 0;
        classify_neighbours(u, [&](Position y) {
            onward += Word{partial_.freedom(y) * partial_.free_degree(y)} - notes_[y].attached;
        });
        four_ += a * onward;
        for_each_row(u, [&](Row /*row*/, Word is_free, Word e, Word b) {
            four_ += is_free * (e * (2 * b - a) - pairs(b));
        });
        partial_.work().spend(partial_.neighbours(u).size() + WorkCounter::call / 2);
    }

    void add_links_and_cycles(std::span<const Position> candidates) {
        for (const Position v : candidates) {
            if (partial_.free_degree(v) < 2) continue;
            add_link_of(v);
            if (most_ > 3) twice_four_ += twice_cycle_terms(v);
            partial_.work().check();
        }
    }

    /// The terms in i, and the four-cliques.
    void add_link_of(Position v) {
        if (link_of(v).empty()) return;
        classify_neighbours(v, [](Position) {});
        const Position* const neighbours = partial_.neighbours(v).data();
        const Word common = 1 - c_ - partial_.free_degree(v);
        Word ends = 0;
        for_each_row(v, [&](Row row, Word is_free, Word e, Word /*b*/) {
            const Position u = neighbours[row.front().row];
            const Word i = is_free * e;
            ends += i;
            four_ += i * (2 * (i - partial_.free_degree(u) + notes_[u].attached) + common);
        });
        three_ -= ends;
        if (most_ > 3 && ends >= 6) four_ -= 3 * ordered_cliques_at(v);
    }

    /// A four-cycle through `v` is a pair of paths v-u-y with the same end. In W(4) it counts -3 if y is
    /// free. It counts 1 if y is another candidate, but is then found from both. So the doubled weights are
    /// -6 and 1.
    Word twice_cycle_terms(Position v) {
        const std::uint32_t floor = raise_path_floor(partial_.free_degree(v));
        Word terms = -pairs<Word>(partial_.free_degree(v));  // The paths that come back to v.
        const auto add_paths_to = [&](std::span<const Position> ends) {
            std::int64_t sum = 0;
            for (const Position y : ends) {
                const std::uint32_t earlier = std::max(notes_[y].paths, floor) - floor;
                notes_[y].paths = floor + earlier + 1;
                sum += earlier * (std::int64_t{notes_[y].candidate} - 6 * std::int64_t{partial_.freedom(y)});
            }
            terms += static_cast<Word>(sum);
            partial_.work().spend(ends.size());
        };
        // The end of a short loop is mispredicted, so short lists are copied together and read in one.
        constexpr std::size_t short_list = OrderedGraph::padding;
        std::array<Position, 16 * short_list> gathered;
        std::size_t size = 0;
        for (const Position u : partial_.neighbours(v)) {
            const auto ends =
                partial_.neighbours(u).first(partial_.freedom(u) * partial_.neighbours(u).size());
            if (ends.size() > short_list) {
                add_paths_to(ends);
                continue;
            }
            std::memcpy(&gathered[size], ends.data(), short_list * sizeof(Position));
            size += ends.size();
            if (size + short_list > gathered.size()) add_paths_to({gathered.data(), std::exchange(size, 0)});
        }
        add_paths_to({gathered.data(), size});
        return terms;
    }

    /// Twice the number of triangles within N(v), for a classified `v`.
    Word ordered_cliques_at(Position v) {
        const std::span<const LinkWord> link = link_of(v);
        if (partial_.graph().neighbours(v).size() <= 64) return 2 * triangles_in_one_word(link);
        const std::size_t degree = partial_.neighbours(v).size();
        const LinkWord* const end = link.data() + link.size();
        Word cliques = 0;
        for (const LinkWord* row = link.data(); row != end && row->row < degree;) {
            const LinkWord* const next =
                std::find_if(row, end, [&](const LinkWord& w) { return w.row != row->row; });
            rows()[row->row] = {row, next};
            if (partial_.is_free(partial_.neighbours(v)[row->row])) {
                cliques += edges_below(rows()[row->row]);
            }
            row = next;
        }
        return cliques;
    }

    /// The triangles among the free columns of a link whose rows are one word each. Each is found from its
    /// last row.
    Word triangles_in_one_word(std::span<const LinkWord> link) {
        const std::uint64_t free = free_columns(0);
        std::array<std::uint64_t, 64> below;  // A link is symmetric, so each column's row gets set.
        std::uint64_t rows = 0;               // Those with two columns below their diagonals.
        for (const LinkWord& entry : link) {
            const std::uint64_t bits = entry.bits & free & ((std::uint64_t{1} << entry.row) - 1);
            below[entry.row] = bits;
            rows |= static_cast<std::uint64_t>(ones(bits) > 1) << entry.row;
        }
        std::uint32_t triangles = 0;
        for (rows &= free; rows != 0; rows &= rows - 1) {
            const std::uint64_t row = below[std::countr_zero(rows)];
            for (std::uint64_t bits = row & (row - 1); bits != 0; bits &= bits - 1)
                triangles += ones(row & below[std::countr_zero(bits)]);
            steps_ += 2 * ones(row) + 8;
        }
        return triangles;
    }

    /// Twice the edges among the free columns of `row` that lie before its diagonal.
    Word edges_below(std::span<const LinkWord> row) {
        std::uint64_t* const shared = zero_words();
        for (const LinkWord& entry : row) {
            shared[entry.word] |= free_before_diagonal(entry);
        }
        std::uint64_t ends = 0;
        std::size_t steps = 0;
        for (const LinkWord& entry : row) {
            for (std::uint64_t bits = free_before_diagonal(entry); bits != 0; bits &= bits - 1) {
                const auto column = 64 * entry.word + static_cast<unsigned>(std::countr_zero(bits));
                for (const LinkWord& other : rows()[column]) {
                    ends += ones(other.bits & shared[other.word]);
                    ++steps;
                }
            }
        }
        for (const LinkWord& entry : row) {
            shared[entry.word] = 0;
        }
        partial_.work().spend(3 * steps + 8);
        return ends;
    }

    Word c_;
    Word two_ = 0;
    Word three_ = 0;
    Word four_ = 0;
    Word twice_four_ = 0;  // The terms of W(4) that are found twice.
};

template <class Word>
ClosedFormCounter::Ways<Word> ClosedFormCounter::count(const Branch& branch) {
    return evaluate_quickest(Formula<Word>(*this, branch));
}

double ClosedFormCounter::sample_steps(const Branch& branch, std::uint64_t offset) {
    return Formula<std::uint64_t>(*this, branch).sample_steps(offset);
}

template ClosedFormCounter::Ways<std::uint64_t> ClosedFormCounter::count<std::uint64_t>(const Branch&);
template ClosedFormCounter::Ways<DoubleWord> ClosedFormCounter::count<DoubleWord>(const Branch&);

}  // namespace cutwork::pieces::search
