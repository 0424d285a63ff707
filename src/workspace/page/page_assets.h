#pragma once

#include <string_view>

namespace topicsmith {

// What the build bundles from web/.
std::string_view workbench_script();
std::string_view standalone_script();
std::string_view page_style();

}  // namespace topicsmith
