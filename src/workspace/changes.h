#pragma once

#include "topicsmith/analysis/share_changes.h"
#include "topicsmith/workspace/workspace.h"

// What is new in the last append or since a date, and making topics of it.
namespace topicsmith {

struct GroupExample {
  std::string id;
  std::string title;
};

/// Recent documents that are like each other, and unlike the old ones and the topics.
struct NewGroup {
  std::string id;  // stands for these very documents
  std::string name;
  bool is_sure = false;  // otherwise only likely
  std::vector<std::string> documents;
  std::vector<GroupExample> examples;
  std::optional<std::string> topic;  // the main topic of most of them for now, if they have one
  std::optional<std::string> topic_name;
};

struct ChangeReport {
  std::optional<std::string> since;
  std::uint64_t recent = 0;  // documents
  std::uint64_t old = 0;
  std::vector<NewGroup> groups;    // the largest first
  std::vector<ShareChange> grown;  // the surest first. The groups' documents take no part
  std::vector<ShareChange> shrunk;
  std::vector<std::string> notes;
};

struct ChangeRequest {
  std::optional<std::string> since;  // a date; otherwise the recent documents are those of the last append
  std::optional<int> level;
  std::size_t examples = 3;
};

ChangeReport find_changes(const Workspace& workspace, const ChangeRequest& request = {}, const Context& context = {});

struct AdoptedTopic {
  std::string group;
  std::string id;
  std::string name;
  std::optional<std::string> parent;
  std::vector<std::string> words;
  std::uint64_t documents = 0;  // of the group
  std::uint64_t held = 0;       // those of them whose main topic it is
  std::uint64_t size = 0;       // all whose main topic it is
};

struct AdoptReport {
  std::int64_t version = 0;
  std::vector<AdoptedTopic> topics;
  std::uint64_t old = 0;    // documents; with conditions, all the others
  std::uint64_t moved = 0;  // those of them whose main topic changed
};

struct AdoptRequest {
  std::vector<std::string> groups;    // their ids
  std::optional<std::string> since;   // with which they were found
  std::optional<std::string> name;    // the user's own, for one group
  std::vector<Condition> conditions;  // in place of groups: the documents that meet them are one, which has no id
};

/// Each group becomes a good topic of the finest level, in a new model version. The other topics stay as they are.
AdoptReport adopt_groups(const std::filesystem::path& root, const AdoptRequest& request, const Context& context = {});

}  // namespace topicsmith
