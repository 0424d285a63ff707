#pragma once

#include <functional>
#include <optional>
#include <string>

#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// The values of a field; for ready-made tokens, of a modality of that name.
std::vector<std::string> field_values(const StoredCorpus& corpus, const Document& document, const std::string& field);

/// A document's label, if that field has exactly one value. The arguments but the field must outlive it.
std::function<std::optional<std::string>(std::size_t)> label_reader(const StoredCorpus& corpus, const Corpus& documents,
                                                                    std::string field);

/// Those of a sample of the documents.
std::vector<std::string> field_names(const StoredCorpus& corpus);

}  // namespace topicsmith
