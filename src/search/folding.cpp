#include "topicsmith/search/folding.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/raw_bytes.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

class CopyFinder {
 public:
  explicit CopyFinder(const IndexedCorpus& indexed) : indexed_(indexed) {}

  /// The first of the documents so far that it is a copy of, which may be itself.
  std::size_t original_of(std::size_t number) {
    const Document document = indexed_.corpus[number];
    const std::uint64_t tokens = token_hash(document);
    const auto [entry, is_new] = by_tokens_.emplace(tokens, First{number});
    if (is_new) return number;
    First& first = entry.value();
    if (!indexed_.has_word_order) return first.document;
    const std::string text = document.text();
    if (trim(text).empty()) return number;  // only its vector or its tags stand for it
    const Document known = indexed_.corpus[first.document];
    if (document.text_hash() == known.text_hash()) return first.document;
    if (!std::exchange(first.is_read, true))
      by_wording_.emplace(hash_bytes(bare_wording(known.text()), tokens), first.document);
    return by_wording_.emplace(hash_bytes(bare_wording(text), tokens), number).first->second;
  }

 private:
  struct First {
    std::size_t document;
    bool is_read = false;
  };

  std::uint64_t token_hash(const Document& document) {
    constexpr std::size_t kHeadline = 20;  // tokens. The same headline on another day is other news
    const std::vector<TokenId> sequence = document.sequence();
    if (indexed_.has_word_order)
      return hash_bytes(raw_bytes(sequence), sequence.size() <= kHeadline ? document.date() : 0);
    document.all_counts(cells_);
    merge_counts(cells_);
    return hash_bytes(raw_bytes(cells_));
  }

  const IndexedCorpus& indexed_;
  KeyMap<First> by_tokens_;
  KeyMap<std::size_t> by_wording_;
  std::vector<TokenCount> cells_;
};

}  // namespace

std::string bare_wording(std::string_view text) {
  constexpr std::string_view kMarks = ".,;:!?\"'";
  const std::string folded = fold_case(text);
  std::string wording;
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const bool is_before_digit = is_digit(folded[i + 1]);
    const bool is_gap = kWhitespace.find(folded[i]) != std::string_view::npos ||
                        (kMarks.find(folded[i]) != std::string_view::npos && !is_before_digit);
    if (!is_gap) wording += folded[i];
    if (is_gap && !wording.empty() && wording.back() != ' ') wording += ' ';
  }
  if (wording.ends_with(' ')) wording.pop_back();
  return wording;
}

std::vector<FoldedHit> fold_copies(const IndexedCorpus& indexed, std::span<const ScoredDocument> ranking, bool unfold,
                                   const Context& context) {
  CopyFinder finder(indexed);
  KeyMap<std::size_t> places;  // in the result, by document
  std::vector<FoldedHit> hits;
  for (const auto [document, score] : ranking) {
    context.check();
    const std::size_t original = indexed.has_copies ? finder.original_of(document) : document;
    if (original == document) {
      places.emplace(document, hits.size());
      hits.push_back({document, score});
    } else if (unfold) {
      hits.push_back({document, score, {}, original});
    } else {
      hits[places.at(original)].copies.push_back(document);
    }
  }
  return hits;
}

void fill_with_copies(std::vector<FoldedHit>& hits, std::size_t count) {
  if (hits.size() >= count) return;
  std::size_t room = count - hits.size();
  for (const FoldedHit& hit : std::exchange(hits, {})) {
    const std::span<const std::size_t> copies = hit.copies;
    const std::size_t taken = std::min(room, copies.size());
    room -= taken;
    hits.push_back(
        {hit.document, hit.score, {copies.begin() + static_cast<std::ptrdiff_t>(taken), copies.end()}, hit.original});
    for (const std::size_t copy : copies.first(taken)) hits.push_back({copy, hit.score, {}, hit.document});
  }
}

}  // namespace topicsmith
