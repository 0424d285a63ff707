#pragma once

#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

/// New documents in batches, with their sentence vectors if the workspace's model uses any.
class TextsWithVectors {
 public:
  TextsWithVectors(Input& input, const Workspace& workspace, const GivenVectors& given, const Context& context);

  /// None at the end.
  std::vector<Record> next();

 private:
  void take_rows(std::span<Record> records);
  void embed(std::span<Record> records) const;

  Input& input_;
  const Context& context_;
  std::shared_ptr<const VectorTable> table_;
  std::shared_ptr<const Embedder> embedder_;
  std::vector<Record> ahead_;  // with a table, so that a wrong number of rows shows before the last results do
  std::size_t row_ = 0;
};

}  // namespace topicsmith
