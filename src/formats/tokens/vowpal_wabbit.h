#pragma once

#include <memory>
#include <string_view>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Reads BigARTM's Vowpal Wabbit text: `id word word:2.5 |modality token |modality:2 token`.
/// `||type` starts a type of transactions, and `||` makes one transaction of the tokens since the last such mark.
/// A line that starts with a space has no id.
std::unique_ptr<Stream<Record>> read_vowpal_wabbit(const Source& source, Reading& reading);

/// TopicNet's table: `vw_text` gives the tokens, `raw_text` what is shown, and `id` the id.
std::unique_ptr<Stream<Record>> read_topicnet(std::unique_ptr<Stream<Row>> rows);

bool is_named_vw(const Source& file);
/// Whether the line marks a modality, or weighs many of its words.
bool has_vowpal_wabbit_signs(const FileStart::Words& line);
bool is_vowpal_wabbit(const FileStart& start);
bool is_topicnet(const FileStart& start, const TableStart& table);

}  // namespace topicsmith
