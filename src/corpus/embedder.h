#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/corpus/vectors.h"

namespace topicsmith {

/// Some models read a query and a document differently.
enum class TextRole : std::uint8_t { kDocument, kQuery };

/// Whatever turns texts into sentence vectors: a model of the `encoder` layer, or a function of the user's.
class Embedder {
 public:
  virtual ~Embedder() = default;

  /// One result for each text, which depends on that text alone. It runs in parallel itself, and may be called from
  /// many threads.
  [[nodiscard]] virtual std::vector<TextVectors> embed(std::span<const std::string_view> texts, TextRole role,
                                                       const Context& context) const = 0;
};

}  // namespace topicsmith
