#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/counts.h"
#include "topicsmith/corpus/dictionary.h"

namespace topicsmith {

/// How much of a new document a model can use.
struct Coverage {
  std::uint64_t known = 0;
  std::uint64_t unknown = 0;
  std::vector<std::string> unknown_examples;
};

/// Counts new documents and queries in a model's terms. One object serves one thread.
class Encoder {
 public:
  /// Tokens of the `hidden` modality are passed over, as if the documents had none.
  Encoder(const Dictionary& dictionary, const AnalyzerSettings& settings, std::optional<ModalityId> hidden = {});

  /// Adds one document to `counts`.
  Coverage encode(const Record& record, Counts& counts, const Context& context);

 private:
  [[nodiscard]] std::optional<TokenId> find_in_any_modality(std::string_view token) const;
  void match_typed_tokens(std::string_view text);
  void add_transaction(const Record& record, std::span<const Occurrence> members, Counts& counts);
  void match_phrases(const Record& record, std::span<const Occurrence> words);
  void note(bool known, std::string_view form);
  void add(TokenId row, float weight);
  void count(std::optional<TokenId> row, float weight, std::string_view form);

  const Dictionary& dictionary_;
  bool prose_;
  Range hidden_;
  Analyzer analyzer_;
  WordSplitter splitter_;
  std::vector<std::optional<TokenId>> rows_;  // by spelling
  std::vector<double> totals_;                // by row, for the current document
  std::vector<TokenCount> cells_;
  Coverage coverage_;
};

}  // namespace topicsmith
