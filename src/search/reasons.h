#pragma once

#include <span>

#include "topicsmith/search/passages.h"
#include "topicsmith/search/results.h"

namespace topicsmith {

/// Tells why documents were found for one query, and where. Its arguments must outlive it.
class Reasons {
 public:
  /// Topics are those of one level.
  Reasons(const IndexedCorpus& indexed, const Query& query, std::size_t level);

  /// Fills in all but the hit's id, score and copies.
  void explain(std::size_t document, std::size_t passages, Hit& hit) const;
  /// Whether it shares a word with the query or is close in meaning, rather than only sharing topics.
  [[nodiscard]] bool is_on_subject(std::size_t document) const;

 private:
  [[nodiscard]] std::vector<TopicShare> shared_topics(std::size_t document) const;
  [[nodiscard]] std::vector<std::string> shared_words(std::size_t document) const;
  [[nodiscard]] std::vector<Clue> word_clues(std::size_t document) const;
  [[nodiscard]] std::vector<Clue> topic_clues(const Document& document, Range within) const;
  [[nodiscard]] std::vector<FoundPassage> close_passages(const Document& document, const DocumentText& text,
                                                         std::span<const Clue> clues, std::size_t count) const;
  [[nodiscard]] std::vector<FoundPassage> find_passages(const Document& document, const DocumentText& text,
                                                        std::span<const Clue> clues, bool has_words,
                                                        std::size_t count) const;

  const IndexedCorpus& indexed_;
  const Query& query_;
  std::size_t level_;
  KeyIndex terms_;              // numbers the query's tokens
  std::vector<float> weights_;  // BM25's, of those and then of the literals
  std::vector<float> mean_;
  std::span<const float> shares_;
};

}  // namespace topicsmith
