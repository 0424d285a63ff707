#pragma once

#include <string>

#include "topicsmith/encoder/encoder_settings.h"
#include "topicsmith/encoder/tokenizer.h"

namespace topicsmith {

struct TokenizerFile {
  ModelTokenizer tokenizer;  // all its ids are in the model's vocabulary
  std::uint64_t checksum = 0;
};

/// Reads tokenizer.json, or vocab.txt with tokenizer_config.json.
TokenizerFile read_tokenizer(const EncoderSettings& settings);

}  // namespace topicsmith
