#pragma once

#include "cutwork/pieces/counts.hpp"
#include "pieces/planning/request.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::jobs {

/// The form of a count's answer, which is all that adding up its parts needs to know of it.
struct AnswerForm {
    Sizes sizes;  ///< With a greatest.
    bool total_only = false;
    std::optional<Count> modulus;
    Symmetry symmetry = Symmetry::fixed;
    /// The order of the symmetry's group, by which Burnside's lemma divides the sum of the parts.
    std::uint64_t group_order = 1;

    void write(ByteWriter& out) const;
    [[nodiscard]] static AnswerForm read(ByteReader& in);
};

/// What a count asks, apart from how it is found.
struct CountQuestion {
    Domain domain;
    AnswerForm form;

    [[nodiscard]] static CountQuestion about(const Graph& graph, const CountOptions& options);
    [[nodiscard]] static CountQuestion about(Lattice lattice, const CountOptions& options);

    [[nodiscard]] Request request(Method method) const;

    /// Equal for equal questions in every release, and almost surely different for others.
    /// The names of the vertices play no part.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// All of it but the names, for another process.
    void write(ByteWriter& out) const;
    [[nodiscard]] static CountQuestion read(ByteReader& in);
};

}  // namespace cutwork::pieces::jobs
