#pragma once

#include "topicsmith/workspace/figures.h"

// What a report says. It is made to be handed on, so it holds nothing of a document that was not asked for.

namespace topicsmith {

struct FindingsSettings {
  std::vector<std::string> groups;  // fields to compare the topics' shares by
  std::size_t documents = 0;        // typical ones to quote for each topic
  std::vector<std::string> fields;  // of those, to show with them
  std::optional<int> level;
};

struct FindingsSection {
  std::string heading;
  std::vector<std::string> sentences;
  std::vector<Figure> figures;
};

struct QuotedDocument {
  std::string title;
  std::string text;  // or its start, and an ellipsis
  std::map<std::string, std::string> fields;
};

struct DescribedTopic {
  std::string id;
  int level = 1;
  std::string name;
  std::string colour;
  std::uint64_t size = 0;
  double share = 0;
  std::vector<std::string> words;
  std::map<std::string, std::vector<std::string>> modalities;  // the others
  std::string note;
  std::vector<QuotedDocument> documents;
};

struct Findings {
  std::string name;  // of the workspace's folder
  std::string unit;  // document, client or profile
  std::vector<std::string> summary;
  std::vector<FindingsSection> sections;
  std::vector<DescribedTopic> topics;  // each before those under it
  std::string method;
  std::vector<std::string> references;
};

/// Unless documents are quoted, it has no word or tag that fewer than three documents have.
Findings describe_findings(const Workspace& workspace, const FindingsSettings& settings, const Context& context = {});

}  // namespace topicsmith
