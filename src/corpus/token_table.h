#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "topicsmith/base/error.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

/// Tokens as another tool names them, with numbers on them: a dictionary, co-occurrences or Φ.
struct TokenTable {
  struct Cell {
    TokenId row;
    std::uint32_t column;  // a token or a topic
    float value;
  };

  Vocabulary tokens;
  std::vector<Cell> cells;

  /// The token's id. It is added if it is new.
  TokenId add(std::string_view modality, std::string_view token, const SourceLine& place);

  void save(const std::filesystem::path& folder) const;
  static TokenTable load(const std::filesystem::path& folder);
};

}  // namespace topicsmith
