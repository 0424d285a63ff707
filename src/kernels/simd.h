#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topicsmith::kernels {

/// The instruction sets that both this build and this processor have, best first.
std::vector<std::string> simd_targets();

/// Makes every kernel of the process use one of them. No kernel may be running.
void use_simd_target(std::string_view name);

std::string current_simd_target();

}  // namespace topicsmith::kernels
