#pragma once

#include <set>
#include <string>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

/// Names topics by two or three of their own words and phrases: those that are both frequent in the topic and rare in
/// the others. No two topics that one namer sees get the same set of terms.
class TopicNamer {
 public:
  explicit TopicNamer(const Dictionary& dictionary) : dictionary_(dictionary) {}

  /// Names those that have no name, the largest first.
  void name_topics(Level& level);
  /// So that no later topic gets the same name.
  void reserve(const std::string& name) { names_.insert(name); }

 private:
  [[nodiscard]] std::string choose_name(std::span<const TokenId> candidates, const Topic& topic);

  const Dictionary& dictionary_;
  std::set<std::set<TokenId>> taken_;
  std::set<std::string> names_;
};

}  // namespace topicsmith
