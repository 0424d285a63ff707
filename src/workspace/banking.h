#pragma once

#include <filesystem>

#include "topicsmith/curation/bank_scores.h"
#include "topicsmith/store/stored_bank.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct GrowBankSettings {
  TrainSettings model;  // one level; by default as many topics as the current model's finest, or 20
  BankSettings bank;    // its numbers of topics are set here
  bool fresh = false;   // empty the bank first
};

/// Adds to the workspace's bank. It needs no model, and changes none.
BankReport grow_bank(const std::filesystem::path& root, GrowBankSettings settings, const Context& context = {});

/// Throws if there is no bank.
BankReport describe_bank(const std::filesystem::path& root);

/// Adds the topics of another workspace's bank that this one lacks, as far as these documents have their words.
BankReport take_bank(const std::filesystem::path& root, const std::filesystem::path& other,
                     const Context& context = {});

/// Scores a model, named as for `compare`, against the bank.
BankComparison score_at_bank(const std::filesystem::path& root, const std::optional<std::string>& model = {},
                             std::optional<int> level = {});

/// Trains a model whose first topics start as the bank's, or with `keep` stay exactly the bank's. It has as many topics
/// as the bank unless the settings say otherwise; with fewer, those that recurred most are taken.
WorkspaceInfo train_from_bank(const std::filesystem::path& root, TrainSettings settings, bool keep,
                              const Context& context = {});

}  // namespace topicsmith
