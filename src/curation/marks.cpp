#include "topicsmith/curation/marks.h"

#include <algorithm>
#include <array>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::array<std::string_view, 4> kVerdictNames{"none", "good", "bad", "neutral"};

}  // namespace

Verdict parse_verdict(std::string_view name) {
  const auto* found = std::ranges::find(kVerdictNames, ascii_lower(name));
  if (found == kVerdictNames.end()) throw UsageError("unknown mark " + quote(name) + "; choose good, bad or neutral");
  return static_cast<Verdict>(found - kVerdictNames.begin());
}

std::string_view name_of(Verdict verdict) { return kVerdictNames.at(static_cast<std::size_t>(verdict)); }

}  // namespace topicsmith
