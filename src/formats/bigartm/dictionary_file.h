#pragma once

#include <cstdint>

#include "topicsmith/corpus/token_table.h"
#include "topicsmith/formats/file_start.h"

namespace topicsmith {

struct OutsideDictionary {
  TokenTable table;             // tokens with tf and df, and any co-occurrences
  std::uint64_t documents = 0;  // that it was gathered on
};

/// Reads BigARTM's binary or text dictionary.
OutsideDictionary read_dictionary(const Source& source, Reading& reading);

/// Reads lines of `[|modality] first second:value second:value …`, as BigARTM writes co-occurrences and PPMI.
TokenTable read_cooccurrences(const Source& source, Reading& reading);

bool is_binary_dictionary(const FileStart& start);
bool is_text_dictionary(const FileStart& start);
bool is_cooccurrences(const FileStart& start);

}  // namespace topicsmith
