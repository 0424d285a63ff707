#pragma once

#include <span>
#include <string>

#include "console.h"
#include "topicsmith/workspace/reports.h"

// Output that several commands share.
namespace topicsmith::cli {

void print_info(Console& console, const WorkspaceInfo& info);

/// "t3 space, launch 62% · t9 …"
std::string shares_text(std::span<const TopicShare> shares);

}  // namespace topicsmith::cli
