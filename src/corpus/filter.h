#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "topicsmith/corpus/amount.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

/// Which tokens a model is trained on. In a corpus of prose it judges the words and phrases, and for words what is
/// unset follows the corpus's size. In a corpus of given tokens it judges every modality, and what is unset filters
/// nothing.
struct FrequencyFilter {
  std::optional<Amount> min_df;            // documents that a token must be in
  std::optional<Amount> max_df;            // and may be in
  std::optional<std::uint64_t> max_words;  // per modality; those in the most documents stay
};

/// A value of min_df or max_df: "5" or "40%". Throws a UsageError about `name`.
Amount parse_document_count(const std::string& text, const std::string& name);

/// With what is unset as it applies to the words of so many documents.
FrequencyFilter with_prose_defaults(FrequencyFilter filter, std::uint64_t documents);

enum class TokenOrder : std::uint8_t { kCommonestFirst, kAny };

/// The tokens that pass and are not barred, by modality. Each list starts with the token in the most documents.
std::vector<std::vector<TokenId>> filter_tokens(const Vocabulary& vocabulary, std::uint64_t documents, bool prose,
                                                const FrequencyFilter& filter, const std::vector<bool>& barred = {},
                                                TokenOrder order = TokenOrder::kCommonestFirst);

}  // namespace topicsmith
