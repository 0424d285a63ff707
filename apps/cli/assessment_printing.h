#pragma once

#include "console.h"
#include "topicsmith/search/assessment.h"

namespace topicsmith::cli {

/// The scores of methods and assessors, and what to bear in mind about them.
void print_assessment(Console& console, const AssessmentReport& report);

}  // namespace topicsmith::cli
