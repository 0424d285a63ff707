#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/sparse.h"
#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/dictionary.h"

namespace topicsmith {

/// Ends a row of `counts` with the weighted cells, whose tokens are distinct rows of the dictionary. They are put in
/// the dictionary's order, so that a text is summed alike whether it is stored or new.
void add_document(std::span<TokenCount> cells, const Dictionary& dictionary, SparseMatrix& counts);

/// How much of a new document a model can use.
struct Coverage {
  std::uint64_t known = 0;
  std::uint64_t unknown = 0;
  std::vector<std::string> unknown_examples;
};

/// Counts new documents and queries in a model's terms. One object serves one thread.
class Encoder {
 public:
  Encoder(const Dictionary& dictionary, const AnalyzerSettings& settings);

  /// Adds one row to `counts`.
  Coverage encode(const Record& record, SparseMatrix& counts, const Context& context);

 private:
  [[nodiscard]] std::optional<TokenId> find_in_any_modality(std::string_view token) const;
  void match_typed_tokens(std::string_view text);
  void count(std::optional<TokenId> row, float weight, std::string_view form);

  const Dictionary& dictionary_;
  bool prose_;
  Analyzer analyzer_;
  WordSplitter splitter_;
  std::vector<std::optional<TokenId>> rows_;  // by spelling
  std::vector<double> totals_;                // by row, for the current document
  std::vector<TokenCount> cells_;
  Coverage coverage_;
};

}  // namespace topicsmith
