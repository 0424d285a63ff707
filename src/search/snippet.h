#pragma once

#include <string>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// The passage of the body, about two lines long, whose distinct tokens have the greatest total value.
/// It is printable, with … where the text goes on.
std::string best_snippet(const Document& document, FunctionRef<double(TokenId)> value_of);

/// The body's part of a vector's passage: whole, since no word tells which of its lines matter, unless it is longer
/// than a paragraph.
std::string passage_snippet(const Document& document, const Passage& passage, FunctionRef<double(TokenId)> value_of);

}  // namespace topicsmith
