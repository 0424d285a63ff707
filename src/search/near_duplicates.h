#pragma once

#include <cstdint>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// The smallest hashes of a document's runs of three tokens, which stand for them all.
class Sketch {
 public:
  /// A bag of words has no runs, so its tokens with their counts take their place.
  Sketch(const Document& document, bool has_word_order);

  /// Whether about four fifths or more of the two documents' runs are in both.
  [[nodiscard]] bool nearly_equals(const Sketch& other) const;

 private:
  std::vector<std::uint64_t> hashes_;  // ascending
};

}  // namespace topicsmith
