#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/search/indexed_corpus.h"
#include "topicsmith/search/query_syntax.h"

namespace topicsmith {

/// What the syntax of a typed query asks of the hits.
struct Demands {
  std::optional<DocumentSet> allowed;  // if it requires or excludes anything
  std::vector<Literal> literals;       // its phrases and prefixes, and the required words that are no tokens
  std::vector<TokenCount> tokens;      // that its prefixes stand for, where there is no text to look in
  std::optional<std::string> unmet;    // why nothing is allowed
};

/// A word is matched in any of its forms and spellings, and a phrase as it is written. `words` reads the corpus's.
/// Of the documents outside a `filter`, nothing is known.
Demands match_clauses(const IndexedCorpus& indexed, const Clause& query, const DocumentSet* filter, TokenReader& words,
                      const Context& context);

}  // namespace topicsmith
