#pragma once

#include <set>
#include <string>

#include "topicsmith/search/assessment.h"

namespace topicsmith {

/// All who have found or graded something.
std::set<std::string> assessors_of(const Assessment& assessment);

/// The name as it was first written, so that "ann" and "Ann" are one person.
std::string assessor_named(const std::string& name, const Assessment& assessment);

}  // namespace topicsmith
