#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {

/// Gives the path of a model's file, such as "1_Pooling/config.json", or nothing if the model has no such file.
using ModelFiles = FunctionRef<std::optional<std::filesystem::path>(std::string_view file)>;

enum class Pooling : std::uint8_t { kMean, kFirstToken };

struct BertShape {
  std::size_t vocabulary = 0;
  std::size_t positions = 0;
  std::size_t layers = 0;
  std::size_t width = 0;
  std::size_t inner_width = 0;  // of the feed-forward part
  std::size_t heads = 0;
  float epsilon = 0;  // of the layer norms
  Pooling pooling = Pooling::kMean;
};

/// What the small files of a sentence-transformers model say.
struct EncoderSettings {
  BertShape shape;
  std::size_t max_tokens = 0;  // with the two that frame a text
  bool lowercase = false;      // whatever the tokenizer does itself
  std::string query_prompt;
  std::string document_prompt;
  std::filesystem::path tokenizer;                        // tokenizer.json, or else vocab.txt
  std::optional<std::filesystem::path> tokenizer_config;  // which goes with the latter
  std::filesystem::path weights;
};

/// Asks for the weights last, and only if the model can be run. `name` is its name or folder.
EncoderSettings read_encoder_settings(std::string_view name, ModelFiles files);

}  // namespace topicsmith
