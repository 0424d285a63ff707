#pragma once

#include "topicsmith/workspace/topics.h"

namespace topicsmith {

/// The topics as figures and reports show them. Those take every name and word from here.
class TopicSheet {
 public:
  /// The list has all the levels.
  TopicSheet(const Workspace& workspace, TopicList list);

  [[nodiscard]] const Workspace& workspace() const { return *workspace_; }
  [[nodiscard]] const TopicList& list() const { return list_; }
  [[nodiscard]] std::uint64_t documents() const { return list_.levels.front().documents; }
  /// Throws a UsageError if there is none.
  [[nodiscard]] const TopicSummary& operator[](const std::string& id) const;
  /// The live subject topics of a level, the largest first.
  [[nodiscard]] std::vector<const TopicSummary*> largest(int level) const;
  /// Those that stand under it, the largest first.
  [[nodiscard]] std::vector<const TopicSummary*> children(const TopicSummary& topic) const;
  /// The topic of the top level over it, or itself.
  [[nodiscard]] const TopicSummary& family(const TopicSummary& topic) const;
  /// What a row of θ stands for: a document, a client, or a client's profile of one period.
  [[nodiscard]] std::string unit() const;

 private:
  const Workspace* workspace_;
  TopicList list_;
  std::map<std::string, std::size_t> places_;
};

/// A topic's words, or its spending if it is one of purchases.
inline const std::vector<WeightedWord>& shown_words(const TopicSummary& topic) {
  return topic.spending.empty() ? topic.words : topic.spending;
}

}  // namespace topicsmith
