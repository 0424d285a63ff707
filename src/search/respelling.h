#pragma once

#include <string>
#include <vector>

#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/search/indexed_corpus.h"
#include "topicsmith/search/query_syntax.h"

namespace topicsmith {

// Putting a query's words in the corpus's own spelling. `words` is a reader of the corpus's vocabulary.

struct Correction {
  std::string typed;
  std::string used;
};

/// Replaces each wanted word that no document has with the nearest that one does, unless it is quoted or an acronym.
std::vector<Correction> correct_slips(const IndexedCorpus& indexed, Clause& query, TokenReader& words,
                                      const Context& context);

/// The commonest word of the text that starts so; empty if there is none.
std::string commonest_completion(const TextIndex& index, const WordPattern& prefix);

/// The tokens of a word, in each of the corpus's languages, in its British and American spellings, and with accents.
std::vector<TokenId> tokens_of_word(const IndexedCorpus& indexed, const std::string& word, TokenReader& words,
                                    const Context& context);

/// A text that is the same whichever side of the Atlantic it was written on.
struct CommonSpelling {
  std::string text;                // each word in the spelling that more documents have
  std::vector<TokenCount> others;  // the rarer spellings, counted so that they weigh as much as those
};

/// For a text that was read as these tokens. If it `is_typed`, a word without accents also stands for those with them.
/// As these may be other words, it stays in the text if the corpus has it, and they weigh no more than it does.
CommonSpelling common_spelling(const IndexedCorpus& indexed, std::string_view text, const KnownTokens& tokens,
                               bool is_typed, TokenReader& words, const Context& context);

}  // namespace topicsmith
