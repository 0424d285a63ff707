#pragma once

#include <string_view>

#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/workspace/info.h"

namespace topicsmith {

/// The id of the text that a passage was cut from, or of the client that a period's profile is of. Otherwise its own.
std::string_view whole_id(const Document& document, const CorpusDescription& about);

/// Removes the documents that the last append has brought again, and the passages or periods that their texts or
/// clients no longer have. One that came back unchanged stays where it was, and is not new.
void replace_documents(StoredCorpus& corpus, ImportReport& report);

}  // namespace topicsmith
