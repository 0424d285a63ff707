#pragma once

#include <optional>
#include <span>
#include <string>

#include "console.h"
#include "topicsmith/workspace/reports.h"

// Output that several commands share.
namespace topicsmith::cli {

void print_info(Console& console, const WorkspaceInfo& info);

/// In three or four digits; "–" if it is undefined.
std::string number_text(std::optional<double> value);

std::string words_text(std::span<const WeightedWord> words);

/// "strong support: orbit (312 documents, NPMI 0.41), …"
std::string support_text(const SeedSupport& support);

/// "t3 space, launch 62% · t9 …"
std::string shares_text(std::span<const TopicShare> shares);

}  // namespace topicsmith::cli
