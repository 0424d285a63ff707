#pragma once

#include <vector>

#include "topicsmith/corpus/record.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {

/// Cuts a text into even passages of about `words` words, at the best break nearby: a paragraph's end, or else a
/// sentence's. Together they are the whole text.
std::vector<std::string_view> cut_passages(std::string_view text, std::size_t words, WordSplitter& splitter);

/// One passage as a document: ID#NUMBER, with the title and fields of the whole, and `document_id` and `passage`.
/// `whole` has its title as its only text, and the passage lies within `body`.
Record passage_record(const Record& whole, std::string_view body, std::string_view passage, std::size_t number);

}  // namespace topicsmith
