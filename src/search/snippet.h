#pragma once

#include <string>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

struct Snippet {
  std::string text;       // printable, with … where the document goes on
  std::size_t focus = 0;  // in the document's text: the passage's most valuable token, or else its start
};

/// The passage of the body, about two lines long, whose distinct tokens have the greatest total value.
Snippet best_snippet(const Document& document, FunctionRef<double(TokenId)> value_of);

/// The body's part of a vector's passage: whole, since no word tells which of its lines matter, unless it is longer
/// than a paragraph.
Snippet passage_snippet(const Document& document, const Passage& passage, FunctionRef<double(TokenId)> value_of);

}  // namespace topicsmith
