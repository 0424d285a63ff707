#pragma once

#include <memory>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

class Boilerplate;

/// What a corpus repeats, as training is to weigh it.
struct Repeats {
  /// A group of n > 3 copies weighs 3 + ln(n / 3): its original 1, and the others alike. No document
  /// weighs more than five times one that is longer than nine in ten.
  /// `known` is a model's boilerplate, to use in place of the corpus's own.
  static Repeats find(const Corpus& corpus, const Vocabulary& vocabulary, bool prose, bool damped,
                      const Context& context, std::shared_ptr<const Boilerplate> known = nullptr);

  std::shared_ptr<const Boilerplate> boilerplate;
  Corpus documents;  // the same, with their weights
};

/// A token's counts, as in Token.
struct Frequency {
  double tf = 0;
  double damped_tf = 0;
  std::uint64_t df = 0;      // a group of copies is one document, and boilerplate a part of one; 0 only if tf is
  std::uint64_t alone = 0;   // documents, copies too, that have no other token
  bool has_company = false;  // in some document

  void put_in(TokenStats& token) const {
    token.tf = tf;
    token.damped_tf = damped_tf;
    token.df = df;
  }
};

/// By token: its counts in the documents as they are weighted, less any boilerplate.
std::vector<Frequency> count_frequencies(const Corpus& corpus, const Vocabulary& vocabulary,
                                         const Boilerplate* boilerplate);

}  // namespace topicsmith
