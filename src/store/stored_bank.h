#pragma once

#include "topicsmith/curation/bank.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith {

struct BankedTopic {
  std::string id;  // b1, b2, …
  std::string name;
  std::optional<double> score;
  std::size_t recurred = 0;
  std::size_t models = 0;
  std::vector<std::string> words;
};

/// What a bank part holds; the topics themselves are in the part `part`.
struct BankReport {
  std::vector<BankedTopic> topics;  // those that recurred most come first
  std::string measure;
  std::optional<double> perplexity;
  std::optional<double> perplexity_with_background;
  std::uint64_t models = 0;
  BankGrowth growth;  // of the last command
  std::vector<std::string> notes;
  std::uint64_t last_id = 0;
  PartId part = 0;
};

/// Throws if there is no bank.
BankReport stored_bank(const Snapshot& snapshot);

/// In a dictionary's terms; empty if there is none. It adds a note for each topic that is left out.
Bank load_bank(const Snapshot& snapshot, const Dictionary& dictionary, std::vector<std::string>& notes);

}  // namespace topicsmith
