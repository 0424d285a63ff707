#pragma once

#include "topicsmith/formats/options.h"

namespace topicsmith {

/// The options' token lists, which must outlive it.
std::unique_ptr<Stream<Record>> read_token_lists(const TokenLists& lists);

/// Gives a record of prose the tokens that the function makes of its text. Those that stand in the text keep their
/// places.
void tokenize(Record& record, const Tokenizer& tokenizer);

}  // namespace topicsmith
