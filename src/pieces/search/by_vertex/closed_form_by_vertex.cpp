// The notation is that of count/closed_form_counter.cpp, with these more. All sums over N range over free
// vertices.
//   D, s(x)   the sum of d over the candidates, and over N(x)
//   o(y)      the sum of a over N(y)
//   B(u)      the sum of b over the edges at u, which is also that of i(v,u) over its candidates v
//   t(x)      the edges within N(x)
//   p(v,x)    the paths v-u-x
//   H(u)      hit(2,u)
//
// Two vertices: v is in c - 1 + d(v) sets, and u in a(u).
//
// Three: v is in C(c-1,2) + (c-1) d(v) + D + C(d(v),2) + sum over N(v) of [d(u) - a(u) - i] sets, and u in
// H(u) + r(u) + a(u) (d(u) - 1) - 2 B(u) + o(u).
//
// Four, of which four are candidates: v is in C(c-1,3).
//
// Of which three are candidates: u is in hit(3,u). With each u, v is in C(c-1,2) - C(c-1-a(u),2) sets where
// another candidate touches u, and in C(c-1-a(u),2) more if v touches it.
//
// Of which two are: the pair vw takes two of M, the union of N(v) and N(w), or else an edge that leaves M.
// - u with another of M is in the sum of |M| - 1 over the pairs that touch u. That is
//     (c-1) r(u) + a(u) (D - r(u)) - H(u) - sum over its v of [sum over N(v) of (a - 1)]
//     + sum over the pairs vw of its candidates of p(v,w).
// - u with a neighbour y, where the pair touches just one of them, is in
//     H(u) + H(y) - 2 a(u) a(y) - 2b (c - a(u) - a(y)) - b (b - 1).
// - v with two of M is in the sum over w of C(d(v) + d(w), 2) - p(v,w) (d(v) + d(w) - 1) + C(p(v,w),2).
// - v with an edge from u in M to y outside has no choice of w if v touches y, c - 1 - a(y) if it touches u
//   alone, and otherwise a(u) - b. The last is summed over all edges, and then corrected near v.
//
// Of which one is: sum over the connected spanning subgraphs of four vertices, with the weights below. That
// gives 1 if the vertices are connected, and else 0. Subgraphs need not be induced, which makes them easy to
// count. Each row has a shape, and the copies of it that hold the vertex named. Primes mark more of N(v).
//
//   weight  edges                  copies
//    1  star   vu vu' vu''         v: C(d(v),3)      u: C(d(v)-1,2)
//    1  star   vu uy uz            v, u: C(d(u),2)   y: d(u) - 1
//    1  path   vu uy yz            v, u: s(u) - d(u)   y: o(y) (d(y) - 1)   z: o(y) - a(z)
//    1  path   vu' vu uy           v: (d(v)-1) s(v) - 2 t(v)   u, u': s(v) + (d(v)-2) d(u) - 2i
//                                  y: r(u) - a(u) - b
//   -2  paw    vu uy uz yz         v, u: t(u)   y: a(u) e
//   -2  paw    vu vu' uu' vu''     v: t(v) (d(v) - 2)   u, u'': i (d(v) - 2) + t(v) - i
//   -2  paw    vu vu' uu' uy       v, u: i (d(u) - 1)   u': b (d(u) - 1)   y: B(u) - b
//   -3  cycle  vu uy yu' u'v       v, y: C(p(v,y),2)   u: p(v,y) - 1
//    4  vu vu' vu'' uu' uu''       v, u: C(i,2)   u': i(v,u) - 1
//    4  vu vu' uu' uy u'y          v: e(u,u')   u: b e   y: b(u,u')
//   -6  clique                     v, u: the triangles within N(v)
//
// An entry is summed over the other vertices that it names. The two shapes of weight 4 are *diamonds*, and
// the edge that their triangles share is the *chord*. The code gathers all these terms by what they range
// over.

#include "pieces/search/by_vertex/closed_form_by_vertex.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cutwork::pieces::search {

template <class Word>
class ClosedFormByVertex<Word>::Formula : Survey {
public:
    Formula(ClosedFormByVertex& owner, const Branch& branch)
        : Survey(owner.workspace_->survey, branch),
          owner_(owner),
          shares_(owner.shares_.data()),
          messages_(owner.messages_.data()),
          by_column_(owner.by_column_.data()),
          c_(branch.width()) {}

    void evaluate() {
        for (const Position v : candidates_) {
            degrees_ += degree(v);
            common_four_ += pairs(degree(v));
        }
        const std::span<const Position> boundary = most_ > 2 ? find_boundary() : std::span<const Position>();
        std::ranges::copy(boundary, std::ranges::copy(candidates_, owner_.vertices_.begin()).out);
        owner_.size_ = candidates_.size() + boundary.size();
        if (most_ > 3) {
            for (const Position u : boundary) add_edges_of(u);
        }
        for (const Position u : boundary) add_boundary_vertex(u);
        for (const Position v : candidates_) add_candidate(v);
        for (const Position y : owner_.vertices()) {
            Share& share = shares_[y];
            share.ways[4] += share.onward[4] * (degree(y) - 1);  // As y in the path vu uy yz.
            share.ways[4] += is_negative(share.twice_four) ? -(-share.twice_four / 2) : share.twice_four / 2;
        }
        clear_notes(boundary);
        partial_.work().spend(steps_ + 2 * WorkCounter::call);
    }

private:
    [[nodiscard]] Word degree(Position x) const { return partial_.free_degree(x); }
    [[nodiscard]] Word attached(Position u) const { return notes_[u].attached; }
    [[nodiscard]] Word hit_two(Position u) const { return pairs(c_) - pairs(c_ - attached(u)); }
    Word& four(Position x) { return shares_[x].ways[4]; }

    /// The terms that range over the edges uy, and over their triangles.
    void add_edges_of(Position u) {
        const Word a = attached(u);
        const Word d = degree(u);
        const Position* const neighbours = partial_.neighbours(u).data();
        Word onward_degrees = 0;
        classify_neighbours(u, [&](Position y) { onward_degrees += partial_.freedom(y) * degree(y); });
        Word triangles = 0;
        Word corners = 0;  // 2 t(u)
        Word own = 0;      // Terms for u itself.
        for_each_row(u, [&](Row row, Word is_free, Word e, Word b) {
            if (is_free == 0) return;
            triangles += b;
            const Position y = neighbours[row.front().row];
            corners += e;
            by_column_[row.front().row] -= 2 * a * e;  // A paw with v as its tail.
            if (b == 0) return;
            const Word untouched = c_ - a - attached(y) + b;
            own += b * 4 * e;                    // On the chord of a diamond that v is off.
            own -= b * 2 * (degree(y) - 2);      // As u' or y in the paw vu vu' uu' uy.
            own -= b;                            // As y in the path vu' vu uy.
            own -= b * (2 * untouched - b - 1);  // With y and two candidates.
            // The far corner of that diamond; and for v, the diamond and the edge within N(v).
            if (y > u) add_to_common_neighbours(row, 4 * b, 4 * e - 2 * (untouched - 1));
        });
        // Trees that end at y and have u next to v, paws with y as their tail, and pairs that touch u alone.
        const Word to_each = a * (d - 1) + notes_[u].attached_degrees - a - 2 * triangles + hit_two(u);
        Word* from_triangles = by_column_;
        for (const Position y : partial_.neighbours(u)) {
            const Word is_free = partial_.freedom(y);
            owner_.vertices_[owner_.size_] = y;
            owner_.size_ +=
                partial_.freedom(y) & static_cast<std::uint32_t>((shares_[y].onward[4] | attached(y)) == 0);
            shares_[y].onward[4] += is_free * a;
            four(y) += is_free * to_each + std::exchange(*from_triangles++, 0);
        }
        // Stars and paths that end at v, and paws with v as their tail.
        const Word from_u = pairs(d) + onward_degrees - d - corners;
        four(u) += own + a * from_u;
        messages_[u] = {triangles, from_u};
        steps_ += 2 * partial_.neighbours(u).size() + WorkCounter::call;
        partial_.work().check();
    }

    void add_to_common_neighbours(Row row, Word to_free, Word to_candidates) {
        for (const LinkWord& entry : row) {
            const std::uint64_t free = free_columns(entry.word);
            Word* const sums = by_column_ + 64 * std::size_t{entry.word};
            for (std::uint64_t bits = entry.bits & (free | candidate_columns(entry.word)); bits != 0;
                 bits &= bits - 1) {
                const int column = std::countr_zero(bits);
                sums[column] += (free >> column & 1) != 0 ? to_free : to_candidates;
            }
            partial_.work().spend(2 * std::size_t{ones(entry.bits)});
        }
    }

    /// The terms that need o(u) and B(u) whole.
    void add_boundary_vertex(Position u) {
        Share& share = shares_[u];
        Message& message = messages_[u];
        const Word a = attached(u);
        const Word d = degree(u);
        const Word r = notes_[u].attached_degrees;
        const Word others = c_ - 1 - a;
        share.onward[3] = a;
        share.ways[3] = hit_two(u) + r + a * (d - 1);
        if (most_ < 4) return;
        four(u) += triples(c_) - triples(c_ - a);  // With three candidates, and then with two.
        four(u) +=
            (c_ - 1) * r + a * (degrees_ - r) + pairs(a) + (d - 1) * hit_two(u) - 2 * a * share.onward[4];
        four(u) -= a * d;  // As z in the path vu uy yz.
        // For the candidates, the terms in u of the sets with three of them, and then with two.
        common_four_ += pairs(c_ - 1) - pairs(others);
        message.four += pairs(others);
        common_four_ += a * d - message.triangles;
        message.four += a - 1 - r + d * others - 2 * (share.onward[4] - message.triangles);
    }

    void add_candidate(Position v) {
        Share& share = shares_[v];
        const Word d = degree(v);
        share.ways[1] = share.onward[2] = 1;
        share.ways[2] = c_ - 1 + d;
        if (most_ < 3) return;
        Word onward_degrees = 0;
        Word rivals = 0;  // The sum of a over N(v).
        Word messages = 0;
        classify_neighbours(v, [&](Position u) {
            onward_degrees += partial_.freedom(u) * degree(u);
            rivals += attached(u);
            messages += partial_.freedom(u) * messages_[u].four;
        });
        const Word corners = d < 2 ? 0 : add_link_of(v);
        share.ways[3] =
            pairs(c_ - 1) + (c_ - 1) * d + degrees_ + pairs(d) + onward_degrees - rivals - corners;
        if (most_ < 4) return;
        four(v) += triples(c_ - 1) + common_four_ + messages;
        four(v) += (c_ - 2) * pairs(d) + d * (degrees_ + d - rivals);  // With w and two of M.
        // Stars and paws with v as their centre, and paths through v; then the same for each u, and u with
        // another of M.
        four(v) += triples(d) - corners * (d - 2) + (d - 1) * onward_degrees - corners;
        const Word to_each = pairs(d - 1) - corners + onward_degrees - (rivals - d);
        for (const Position u : partial_.neighbours(v))
            four(u) += partial_.freedom(u) * (to_each + (d - 2) * degree(u));
        if (d > 1) add_cycles_through(v);
        partial_.work().check();
    }

    /// The terms in i, for a classified `v`. Returns 2 t(v).
    Word add_link_of(Position v) {
        const Position* const neighbours = partial_.neighbours(v).data();
        Word corners = 0;
        for_each_row(v, [&](Row row, Word is_free, Word i, Word /*b*/) {
            corners += is_free * i;
            const Position u = neighbours[row.front().row];
            shares_[u].ways[3] -= 2 * is_free * i;
            if (most_ < 4 || is_free * i == 0) return;
            // Paws with u as their centre, and diamonds with the chord vu.
            const Word both = 4 * pairs(i) - 2 * i * (degree(u) - 1);
            four(v) += both;
            four(u) += both - 2 * i * (degree(v) - 2);  // Paws with v as their centre, and paths through v.
            add_earlier_edges(v, row, i);
        });
        return corners;
    }

    /// For the edges within N(v) from a row to those before it: the diamonds that have v and one end as their
    /// chord, and the four-cliques. A vertex of N(v) meets each of its cliques on two edges, and v on three.
    void add_earlier_edges(Position v, Row row, Word i) {
        const Position* const neighbours = partial_.neighbours(v).data();
        const std::uint32_t diagonal = row.front().row;
        std::uint64_t* const free = zero_words();
        rows()[diagonal] = row;
        owner_.shared_[diagonal] = static_cast<std::uint32_t>(i);
        for (const LinkWord& entry : row) free[entry.word] |= entry.bits & free_columns(entry.word);
        Word chords = 0;
        Word cliques = 0;
        for (const LinkWord& entry : row) {
            for (std::uint64_t bits = free_before_diagonal(entry); bits != 0; bits &= bits - 1) {
                const auto column = 64 * entry.word + static_cast<unsigned>(std::countr_zero(bits));
                Word common = 0;
                for (const LinkWord& other : rows()[column]) common += ones(other.bits & free[other.word]);
                four(neighbours[column]) += 4 * (i - 1) - 3 * common;
                chords += owner_.shared_[column] - 1;
                cliques += common;
            }
        }
        for (const LinkWord& entry : row) free[entry.word] = 0;
        four(neighbours[diagonal]) += 4 * chords - 3 * cliques;
        four(v) -= 2 * cliques;
        partial_.work().spend(3 * static_cast<std::size_t>(i) * row.size() + 8);
    }

    /// Each path v-u-x lies on p(v,x) - 1 four-cycles. They count -3 if x is free, and 1 if it is another
    /// candidate. Each is met on both its paths, and the second kind also from both its candidates.
    void add_cycles_through(Position v) {
        const std::uint32_t floor = raise_path_floor(partial_.free_degree(v));
        for (const Position u : partial_.neighbours(v)) {
            if (!partial_.is_free(u)) continue;
            for (const Position x : partial_.neighbours(u))
                notes_[x].paths = std::max(notes_[x].paths, floor) + 1;
        }
        notes_[v].paths = floor + 1;
        for (const Position u : partial_.neighbours(v)) {
            if (!partial_.is_free(u)) continue;
            Word to_free = 0;
            Word to_candidates = 0;
            for (const Position x : partial_.neighbours(u)) {
                const Word cycles = notes_[x].paths - floor - 1;
                const Word free = 3 * cycles * partial_.freedom(x);
                const Word candidate = cycles * notes_[x].candidate;
                shares_[x].twice_four += candidate - free;
                to_free += free;
                to_candidates += candidate;
            }
            shares_[u].twice_four += to_candidates - 2 * to_free;
            shares_[v].twice_four -= to_free;
            partial_.work().spend(3 * partial_.neighbours(u).size());
        }
    }

    ClosedFormByVertex& owner_;
    Share* shares_;
    Message* messages_;
    Word* by_column_;
    Word c_;
    Word degrees_ = 0;      // D
    Word common_four_ = 0;  // A term of every candidate's `ways[4]`.
};

template <class Word>
ClosedFormByVertex<Word>::ClosedFormByVertex(Workspace& workspace)
    : workspace_(&workspace),
      shares_(workspace.partial.graph().size()),
      messages_(shares_.size()),
      shared_(workspace.partial.graph().widest_from(0)),
      by_column_(shared_.size()),
      vertices_(shares_.size() + 1) {}

// The three others of a set with a given vertex are among `reach`. They also hang from the piece or that
// vertex, so the bound of `has_fewer_ways` applies with one more list of neighbours. C(2^21, 3) is under
// 2^61.
bool shares_fit_a_word(const PartialPiece& partial, const Branch& branch) {
    const std::uint64_t widest = partial.graph().widest_from(partial.root() + 1);
    return std::min<std::uint64_t>(branch.reach, branch.width() + ClosedFormCounter::depth * widest) <
           1U << 21U;
}

template <class Word>
ClosedFormCounter::Ways<DoubleWord> ClosedFormByVertex<Word>::count(const Branch& branch) {
    for (const Position vertex : vertices()) shares_[vertex] = {};
    evaluate_quickest(Formula(*this, branch));

    // A set of j vertices is in j shares.
    ClosedFormCounter::Ways<DoubleWord> ways{1};
    for (std::uint32_t size = std::max(branch.least, 1U); size <= branch.most; ++size) {
        for (const Position vertex : vertices()) {
            const Word own = shares_[vertex].ways[size];
            ways[size] += is_negative(own) ? ~DoubleWord{~own} : own;
            ways[size] += DoubleWord{shares_[vertex].onward[size]} * workspace_->partial.free_degree(vertex);
        }
        ways[size] /= size;
    }
    return ways;
}

template class ClosedFormByVertex<std::uint64_t>;
template class ClosedFormByVertex<DoubleWord>;

}  // namespace cutwork::pieces::search
