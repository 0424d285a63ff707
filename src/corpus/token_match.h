#pragma once

#include <optional>
#include <vector>

#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

/// What each of another tool's tokens is in a corpus's terms, whether or not the corpus has it.
/// The other tool's largest modality stands for the corpus's, unless the corpus has one of that name. In a corpus of
/// prose, words and phrases are read as its text was, so several may become one, and a stop word nothing.
std::vector<std::optional<Spelling>> match_tokens(const Vocabulary& outside, const Vocabulary& corpus,
                                                  const AnalyzerSettings& settings);

/// The id that each of those has in `target`.
std::vector<std::optional<TokenId>> find_tokens(std::span<const std::optional<Spelling>> tokens,
                                                const Vocabulary& target);

/// The modality with the most tokens. There must be one.
ModalityId largest_modality(const Vocabulary& vocabulary);

}  // namespace topicsmith
