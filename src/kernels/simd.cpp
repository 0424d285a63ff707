#include "topicsmith/kernels/simd.h"

#include <hwy/targets.h>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith::kernels {
namespace {

// Taken once, because Highway lists only the forced target afterwards.
const std::vector<std::int64_t>& available_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : available_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_simd_target(std::string_view name) {
  for (const std::int64_t target : available_targets()) {
    if (ascii_lower(hwy::TargetName(target)) == ascii_lower(name)) {
      hwy::SetSupportedTargetsForTest(target);
      return;
    }
  }
  throw UsageError("no instruction set " + quote(name) + " here; choose from " + join(simd_targets()));
}

std::string current_simd_target() { return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()); }

}  // namespace topicsmith::kernels
