#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// The words and phrases that several hits share, read once for the groups and for the terms to learn.
struct HitTerms {
  HitTerms(const IndexedCorpus& indexed, std::span<const std::size_t> documents);

  struct Term {
    TokenId token;
    std::uint32_t hits;  // that have it: 2 or more
    float frequency;     // the share of all documents that have it
    bool is_phrase;
  };
  std::vector<Term> terms;
  SparseMatrix counts;  // hits × terms, damped
};

/// Chooses terms to show, none of which repeats those before it.
class FreshTerms {
 public:
  /// A term is passed over if `overlap` of its words are taken, or all that it has.
  FreshTerms(const Vocabulary& vocabulary, std::ptrdiff_t overlap) : vocabulary_(vocabulary), overlap_(overlap) {}

  /// Its words are no longer new.
  void take(TokenId token);
  /// The forms of the best `count` tokens. It takes their words.
  std::vector<std::string> take_best(std::vector<ScoredDocument> tokens, std::size_t count);

 private:
  const Vocabulary& vocabulary_;
  std::ptrdiff_t overlap_;
  std::set<std::string_view> taken_;
};

/// The terms of a subject that a query lacks: those that many of its first hits have and few other documents do.
std::vector<std::string> key_terms(const Vocabulary& vocabulary, const Query& query, const HitTerms& hits);

}  // namespace topicsmith
