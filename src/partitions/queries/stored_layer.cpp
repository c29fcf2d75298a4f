#include "partitions/queries/stored_layer.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace cutwork::partitions {
namespace {

/// The signature of a node: its labels, and a word for its key.
Words signature_of(const Model& model, std::size_t step, std::size_t node) {
    const std::size_t words = model.direct().key_word() + 1;
    return model.tabulated()->layer(step).signatures.span().subspan(node * words, words);
}

/// A tabulated state is stored as the direct one that it stands for, with the signature in place of its node.
void write_tabulated(ByteWriter& out, const Model& model, std::size_t step, Words state) {
    const Words signature = signature_of(model, step, TabulatedSpec::node_of(state.data()));
    std::vector<Word> direct(signature.begin(), signature.end());
    direct.back() |= state[0] & ~PopulationRules::key_mask;
    direct.insert(direct.end(), state.begin() + 1, state.end());
    model.direct().write_state(out, step, direct);
}

/// The reverse. It leaves out a state whose signature has no node.
struct TabulatedReader {
    const Model& model;
    std::optional<std::size_t> indexed_step;
    std::map<std::vector<Word>, Word> nodes;

    bool operator()(ByteReader& in, std::size_t step, std::span<Word> state) {
        if (std::exchange(indexed_step, step) != step) {
            nodes.clear();
            for (std::size_t node = 0; node < model.tabulated()->layer(step).size(); ++node) {
                const Words signature = signature_of(model, step, node);
                nodes.emplace(std::vector(signature.begin(), signature.end()), node);
            }
        }
        std::vector<Word> direct = model.direct().read_state(in, step);
        std::ranges::copy(Words(direct).last(state.size()), state.begin());
        direct.resize(model.direct().key_word() + 1);
        direct.back() &= PopulationRules::key_mask;
        const auto node = nodes.find(direct);
        if (node != nodes.end()) state[0] = (state[0] & ~PopulationRules::key_mask) | node->second;
        return node != nodes.end();
    }
};

}  // namespace

LayerCodec codec_of(Model& model, Grade grades, Monitor& monitor) {
    StateCodec states{[&](ByteWriter& out, std::size_t step, Words state) {
                          model.tabulated() != nullptr ? write_tabulated(out, model, step, state)
                                                       : model.direct().write_state(out, step, state);
                      },
                      [&](ByteReader& in, std::size_t step, std::span<Word> state) {
                          std::ranges::copy(model.direct().read_state(in, step), state.begin());
                          return true;
                      }};
    if (model.tabulated() != nullptr) states.read = TabulatedReader{model};
    return layer_codec(model.spec(), states, {{0, grades}}, model.budget(), monitor);
}

}  // namespace cutwork::partitions
