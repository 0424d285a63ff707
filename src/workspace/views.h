#pragma once

#include "topicsmith/search/results.h"
#include "topicsmith/workspace/topics.h"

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

struct TopicView {
  std::map<std::string, std::vector<RankedTerm>> terms;  // by modality; see relevant_terms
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
  std::vector<TopicShare> topics;     // the largest weights of subject topics; none if no topic fits
  std::vector<TextPiece> pieces;      // together they are `text`, or its first 200 KB
  bool cut = false;                   // the document goes on after them
  std::string topic;                  // its main one, or empty
  std::string text;                   // the part that was asked for, without the title
  std::size_t begin = 0;              // of that, in characters
  std::size_t length = 0;             // of the whole text
  std::optional<std::uint64_t> page;  // of a PDF: where that part starts
  bool corrected = false;             // its topic is a person's word
};

/// Some characters of a text, as a hit's passages count them, or a page. By default, all of it.
struct TextPart {
  std::optional<std::size_t> begin;
  std::optional<std::size_t> end;
  std::optional<std::size_t> page;
};

DocumentView view_document(const Workspace& workspace, const std::string& id, std::optional<int> level,
                           const TextPart& part = {});

struct MapPoint {
  std::string id;
  std::string title;
  std::string topic;  // its main one, or empty
  double x = 0;
  double y = 0;
};

struct DocumentMap {
  std::vector<MapPoint> points;
};

/// Up to 1,500 documents of the map, with their main topics at that level.
DocumentMap document_map(const Workspace& workspace, std::optional<int> level, const Context& context = {});

struct Spectrum {
  std::vector<std::string> topics;  // neighbours are alike
  std::vector<double> gaps;         // from each to the next, from 0 to 1
};

Spectrum topic_spectrum(const Workspace& workspace, std::optional<int> level);

}  // namespace topicsmith
