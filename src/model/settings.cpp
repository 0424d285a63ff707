#include "topicsmith/model/settings.h"

#include <fmt/core.h>

#include <cmath>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

void require_between(std::string_view name, std::optional<int> value, int least, int most) {
  if (value && (*value < least || *value > most)) {
    throw UsageError(fmt::format("{} must be from {} to {}, not {}", name, least, most, *value));
  }
}

}  // namespace

ModelKind parse_model_kind(std::string_view name) {
  for (const ModelKind kind : {ModelKind::kAuto, ModelKind::kPlsa}) {
    if (name_of(kind) == ascii_lower(name)) return kind;
  }
  throw UsageError("unknown model " + quote(name) + "; choose auto or plsa");
}

std::string_view name_of(ModelKind kind) { return kind == ModelKind::kAuto ? "auto" : "plsa"; }

void TrainSettings::validate() const {
  if (topics.size() > 1) throw UsageError("--topics takes one number");
  for (const int count : topics) require_between("--topics", count, 1, kMaxTopics);
  require_between("--background", background, 0, 100);
  require_between("--passes", passes, 0, 100'000);
  require_between("--doc-passes", doc_passes, 1, 1000);
  for (const RegularizerSpec& spec : regularizers) {
    if (std::abs(spec.tau) > 1e20) throw UsageError(fmt::format("the strength of {} is beyond 1e20", spec.name()));
  }
}

}  // namespace topicsmith
