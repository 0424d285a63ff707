#include "topicsmith/curation/marks.h"

#include "topicsmith/base/choices.h"

namespace topicsmith {
namespace {

constexpr Choices<Verdict> kVerdicts{"mark", "none good bad neutral"};

}  // namespace

Verdict parse_verdict(std::string_view name) { return kVerdicts.parse(name); }

std::string_view name_of(Verdict verdict) { return kVerdicts.name_of(verdict); }

}  // namespace topicsmith
