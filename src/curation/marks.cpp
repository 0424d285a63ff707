#include "topicsmith/curation/marks.h"

#include <algorithm>
#include <array>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr Choices<Verdict> kVerdicts{"mark", "none good bad neutral"};

}  // namespace

Verdict parse_verdict(std::string_view name) { return kVerdicts.parse(name); }

std::string_view name_of(Verdict verdict) { return kVerdicts.name_of(verdict); }

}  // namespace topicsmith
