#pragma once

#include <vector>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/corpus/filter.h"
#include "topicsmith/formats/json_lines.h"
#include "topicsmith/workspace/reports.h"
#include "topicsmith/workspace/snapshot.h"

namespace topicsmith {

/// What the catalogue says of a corpus part, whose folder holds the vocabulary.
struct CorpusDescription {
  std::vector<PartId> segments;
  FieldRoles fields;  // the text and id fields, which new documents are expected to have too
  AnalyzerSettings analyzer;
  FrequencyFilter filter;
  std::vector<ModalityChoice> modalities;  // as named at import
  CorpusInfo info;
};

struct StoredCorpus {
  CorpusDescription description;
  Vocabulary vocabulary;
  Corpus documents;

  static StoredCorpus load(const Snapshot& snapshot);
};

}  // namespace topicsmith
