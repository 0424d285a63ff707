#pragma once

#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

// What a page shows of one topic, one document or the whole. None of them reads all the documents.

struct Overview {
  std::string name;  // of the folder
  WorkspaceInfo info;
  std::vector<std::string> fields;  // with values that several documents share
  bool dated = false;
  bool has_bank = false;
  bool ordered = false;  // the words have an order
};

Overview overview(const Workspace& workspace);

struct RankedTerm {
  std::string word;
  double weight = 0;     // p(w|t)
  double frequency = 0;  // p(w)
};

struct TopicView {
  /// By modality: those that lead by λ ln p(w|t) + (1 − λ) ln(p(w|t) / p(w)) for some λ (Sievert and Shirley, 2014).
  std::map<std::string, std::vector<RankedTerm>> terms;
  std::string main_modality;
  std::vector<TypicalDocument> documents;
};

TopicView view_topic(const Workspace& workspace, const std::string& id, std::size_t documents);

struct TextPiece {
  std::string text;
  std::string topic;  // of a word, its likeliest subject topic, if it is twice as common there; otherwise empty
};

struct DocumentView {
  std::string id;
  std::string title;
  std::optional<std::string> date;
  Fields fields;
  std::vector<TopicShare> topics;  // shares of its subject topics
  std::vector<TextPiece> pieces;   // together they are the body
  bool cut = false;                // after 200 KB
};

DocumentView view_document(const Workspace& workspace, const std::string& id, std::optional<int> level);

struct MapPoint {
  std::string id;
  std::string title;
  std::string topic;
  double x = 0;
  double y = 0;
};

struct DocumentMap {
  std::vector<MapPoint> points;
};

/// Up to 1,500 documents, placed by the Hellinger distances of their topics.
DocumentMap document_map(const Workspace& workspace, std::optional<int> level, const Context& context = {});

struct Spectrum {
  std::vector<std::string> topics;  // neighbours are alike
  std::vector<double> gaps;         // from each to the next, from 0 to 1
};

Spectrum topic_spectrum(const Workspace& workspace, std::optional<int> level);

}  // namespace topicsmith
