#pragma once

#include "topicsmith/analysis/recent_groups.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

/// The documents of the last append or since a date, beside those before, and the groups among them.
struct RecentDocuments {
  /// Throws a UsageError if the date leaves a side empty. Without one, a note says why a side is.
  RecentDocuments(const Workspace& workspace, const std::optional<std::string>& since, const Context& context);

  std::vector<std::string> notes;
  OldAndRecent all;
  std::vector<std::vector<TokenId>> tokens;   // that may tell a group, by modality
  std::optional<DistinctDocuments> distinct;  // unless a side is empty
  std::vector<RecentGroup> groups;
};

}  // namespace topicsmith
