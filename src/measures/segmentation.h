#pragma once

#include <string_view>
#include <vector>

#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

struct Stretch {
  Range bytes;
  std::size_t topic;
};

/// Cuts a text into stretches of one subject topic each, which together are all of it: the likeliest path of a hidden
/// Markov model whose states are the text's own topics, and in which a change is cheaper between sentences.
/// `tokens` are in the model's terms. There are none if the model knows no word.
std::vector<Stretch> find_stretches(std::string_view text, const KnownTokens& tokens, const Dictionary& dictionary,
                                    const Level& level, std::span<const float> theta);

}  // namespace topicsmith
