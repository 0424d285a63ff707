#pragma once

#include <string_view>
#include <vector>

#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// The literals of a sentence or two of prose, which was read as these tokens: each word that tells something and is no
/// token, alone and with each neighbour. So "type 2 diabetes" gives 2, "type 2" and "2 diabetes". A longer text has
/// tokens enough.
std::vector<Literal> find_minor_words(const IndexedCorpus& indexed, std::string_view text, const KnownTokens& tokens,
                                      const Context& context);

/// As an acronym if it is written as one, and the text has it so: at all for a stop word, and otherwise a third of the
/// time, since any word has capitals in a headline.
WordPattern as_written(std::string_view word, bool is_stop_word, const TextIndex& index);

/// The wording, and the same with its letters and digits parted or joined: IL-17 is also IL17.
std::vector<WordingPattern> with_code_spellings(WordingPattern pattern);

}  // namespace topicsmith
