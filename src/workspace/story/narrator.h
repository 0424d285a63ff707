#pragma once

#include <map>

#include "topicsmith/workspace/methods/lineage.h"

namespace topicsmith {

/// Finds how a workspace's versions stem from each other, and puts them and its steps in words. Steps count from 0.
class Narrator {
 public:
  explicit Narrator(const Snapshot& snapshot);

  struct Version {
    std::size_t step = 0;                     // that made it
    std::int64_t original = 0;                // itself, unless `use` copied it from that one
    std::optional<std::int64_t> edited_from;  // an original
    std::string usual_name;
  };

  /// The user's for it, or for the model that it was edited from; empty if there is none.
  [[nodiscard]] std::string given_name(std::int64_t version) const;
  [[nodiscard]] std::string name(std::int64_t version) const;
  [[nodiscard]] std::string sentence(std::size_t step) const;
  /// As it was shown after a step; the id if that is no longer known.
  [[nodiscard]] std::string topic_name(std::optional<std::size_t> step, const std::string& id) const;
  [[nodiscard]] bool is_pruned(std::int64_t version) const;

  /// What a step of `rename` keeps. A summary outlasts a prune, and an erasure blanks its words.
  static std::string naming_summary(std::int64_t version, const std::string& name);

  Lineage lineage;
  std::map<std::int64_t, Version> versions;

 private:
  void add_version(std::size_t step);
  void give_usual_names();
  [[nodiscard]] std::string named_topics(std::size_t step, const Json& ids) const;
  [[nodiscard]] std::string documents_sentence(std::size_t step, const Json& given) const;
  [[nodiscard]] std::string mark_sentence(std::size_t step, const Json& given) const;
  [[nodiscard]] std::string edit_sentence(std::size_t step, const Json& given) const;
  [[nodiscard]] std::string model_sentence(std::size_t step) const;

  Snapshot snapshot_;
  std::map<std::int64_t, std::string> given_;  // by original
  mutable std::map<PartId, std::map<std::string, std::string>> topic_names_;
};

/// Such as "20 topics", or "5 broad and 20 fine topics".
std::string topic_counts_in_words(std::span<const int> topics);

/// The version and the name in a naming_summary.
std::pair<std::int64_t, std::string> read_naming(const std::string& summary);

}  // namespace topicsmith
