#pragma once

#include <string_view>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/encoder/tokenizer.h"

namespace topicsmith {

/// In tokens of the text itself, without the frame and the prompt.
struct PassageLimits {
  std::size_t whole;     // a text of up to this many is one passage
  std::size_t passage;   // the most in each passage of a longer one
  std::size_t passages;  // a text that would fill more than this many is sampled
};

/// The stretches of a text to encode, in bytes and in order; none if it has no tokens. They end at sentences, or else
/// at words, where they can. A text within the limits is covered by passages of about equal length. From a longer one
/// come the first two, and others evenly spread, and the rest of it is not read.
std::vector<Range> choose_passages(std::string_view text, const ModelTokenizer& tokenizer, const PassageLimits& limits);

}  // namespace topicsmith
