#pragma once

#include "topicsmith/workspace/findings.h"
#include "topicsmith/workspace/results/topic_sheet.h"

// The parts of a report. Each puts its conclusion first, in one sentence that can stand alone.

namespace topicsmith {

/// How many documents and topics there are, and the largest.
std::vector<std::string> opening_sentences(const TopicSheet& sheet, int level);
FindingsSection subjects_section(const TopicSheet& sheet, int level, const Context& context);
/// Nothing unless the documents are of several periods.
std::optional<FindingsSection> time_section(const TopicSheet& sheet, int level, const Context& context);
FindingsSection groups_section(const TopicSheet& sheet, int level, const std::string& field, const Context& context);

}  // namespace topicsmith
