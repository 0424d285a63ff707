#pragma once

#include <memory>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/file_start.h"

namespace topicsmith {

/// Reads a UCI bag of words, a Matrix Market file or an LDA-C file. Entries may come in any order, and a document that
/// has none is empty.
std::unique_ptr<Stream<Record>> read_count_file(const Source& source, const std::optional<Source>& vocabulary,
                                                InputFormat format, Reading& reading);

bool is_named_docword(const Source& file);
bool is_uci(const FileStart& start);
bool is_matrix_market(const FileStart& start);
bool is_lda_c(const FileStart& start);

}  // namespace topicsmith
