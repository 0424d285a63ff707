#pragma once

#include <optional>
#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// A document of a ranking, and its copies further down.
struct FoldedHit {
  std::size_t document = 0;
  double score = 0;
  std::vector<std::size_t> copies;
  std::optional<std::size_t> original;  // if it is itself a copy that was left unfolded
};

/// A text without what copies may differ in: letter case, spacing, and the marks . , ; : ! ? " ' unless a digit
/// follows. Every word stays, since "not" or a number can be all that tells two reports apart.
std::string bare_wording(std::string_view text);

/// Puts each copy under the first document with its wording, or with `unfold` only marks it. Bags of words are copies
/// if they have the same counts. The time is linear, and a text is read only if another has the same tokens.
std::vector<FoldedHit> fold_copies(const IndexedCorpus& indexed, std::span<const ScoredDocument> ranking, bool unfold,
                                   const Context& context);

/// Makes hits of the first copies, each after its original, until there are `count` hits or no copies.
void fill_with_copies(std::vector<FoldedHit>& hits, std::size_t count);

}  // namespace topicsmith
