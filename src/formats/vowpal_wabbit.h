#pragma once

#include <string_view>

#include "topicsmith/corpus/record.h"

namespace topicsmith {

/// Reads one line of BigARTM's Vowpal Wabbit text: `id word word:2.5 |modality token |modality:2 token`.
/// `||type` starts a type of transactions, and `||` makes one transaction of the tokens since the last such mark.
/// A line that starts with a space has no id.
Record parse_vowpal_wabbit(std::string_view line, const SourceLine& place);

}  // namespace topicsmith
