#pragma once

#include <memory>
#include <string_view>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Reads BigARTM's Vowpal Wabbit text: `id word word:2.5 |modality token |modality:2 token`.
/// `||type` starts a type of transactions, and `||` makes one transaction of the tokens since the last such mark.
/// A line that starts with a space has no id.
std::unique_ptr<Stream<Record>> read_vowpal_wabbit(const Source& source, Reading& reading);

/// TopicNet's table: `vw_text` gives the tokens, `raw_text` what is shown, and `id` the id.
std::unique_ptr<Stream<Record>> read_topicnet(std::unique_ptr<Stream<Row>> rows);

}  // namespace topicsmith
