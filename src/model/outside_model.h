#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/token_table.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

struct OutsideLevel {
  std::vector<std::string> topics;  // their names
  TokenTable phi;                   // at any scale: columns are normalised within each modality
  std::vector<double> masses;       // n_t; empty if unknown
};

/// A model that another tool trained.
struct OutsideModel {
  std::vector<OutsideLevel> levels;                // coarsest first
  std::map<std::string, double> modality_weights;  // with none listed all are 1, otherwise the rest are 0
  std::map<std::string, double> transaction_weights;
  int doc_passes = 10;
};

/// Restates the model in a corpus's terms (see match_tokens), names its topics and links its levels. Topics keep their
/// names as ids. Where their masses are unknown, they are counted on the corpus, which may be empty.
Model adopt_model(const OutsideModel& outside, const Corpus& corpus, const Vocabulary& vocabulary,
                  const AnalyzerSettings& analyzer, const Context& context);

/// The reverse, so that a model can be restated for another corpus.
OutsideModel as_outside_model(const Model& model);

}  // namespace topicsmith
