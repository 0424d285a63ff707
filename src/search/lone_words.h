#pragma once

#include "topicsmith/model/modelled_corpus.h"

namespace topicsmith {

/// The dictionary's rows, ascending, of words that the model's own documents use mostly as a stock reply: two thirds of
/// the texts that have the word consist of the same three words or fewer, as in "No comment". Such a word meets no
/// others, so training leaves it in some topic by chance.
std::vector<TokenId> find_lone_words(const ModelledCorpus& source, const Context& context);

}  // namespace topicsmith
