#pragma once

#include <set>
#include <string>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

/// For each topic, its top words and phrases by falling n_wt · √p(t|w).
std::vector<std::vector<TokenId>> rank_terms(const Level& level, const Dictionary& dictionary);

/// Of two terms' keys. Also true of forms that the stemmer left apart, such as israel and israeli.
bool share_a_word(std::string_view key, std::string_view other);

/// Whether a name of these terms is short enough to take one more.
bool has_room_for_term(std::span<const std::string> forms);

/// Names topics by two or three of their own words and phrases: those that are both frequent in the topic and rare in
/// the others. No two topics that one namer sees get the same set of terms. It reads Φ alone, so its names are
/// provisional: see document_naming.h.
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
