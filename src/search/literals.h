#pragma once

#include <span>
#include <string>
#include <vector>

#include "topicsmith/search/text_index.h"
#include "topicsmith/search/word_weights.h"

namespace topicsmith {

/// A term of a query that the vocabulary cannot hold, and that is found in the text itself: a number, a letter, a code,
/// an acronym, an emoji, one of those with its neighbour, a prefix or a quoted phrase.
struct Literal {
  enum class Kind : std::uint8_t {
    kWord,
    kPair,   // its words are terms too
    kAsked,  // by the query's syntax
  };

  /// It may be in no document. With `within`, its postings and its rarity are among those.
  static Literal find(std::string text, Kind kind, std::vector<WordingPattern> patterns, const TextIndex& index,
                      const Context& context, const DocumentSet* within = nullptr);

  std::string text;  // as it was typed
  Kind kind = Kind::kWord;
  std::vector<WordingPattern> patterns;  // any of which counts
  std::vector<Posting> postings;
  float idf = 0;  // BM25's

  /// How often a document has it.
  [[nodiscard]] float count(std::size_t document) const;
};

/// What they add to a document's BM25 score.
double literal_score(std::span<const Literal> literals, std::size_t document, const ByWordModel& about);

struct LiteralMatch {
  Span span;  // in the document's text
  std::size_t literal = 0;
};

/// By their first bytes; they may overlap. The text is read only if the document has any.
std::vector<LiteralMatch> find_literals(std::span<const Literal> literals, const Corpus& corpus, std::size_t document);

}  // namespace topicsmith
