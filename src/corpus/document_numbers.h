#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// Finds many documents by their ids, for five to eleven bytes each. The corpus must outlive it.
class DocumentNumbers {
 public:
  explicit DocumentNumbers(const Corpus& corpus);

  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const;

 private:
  [[nodiscard]] std::size_t after(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

  const Corpus& corpus_;
  std::vector<std::uint32_t> slots_;  // by an id's hash: 1 + its document's number, or 0
};

}  // namespace topicsmith
