#pragma once

#include <span>
#include <string>

#include "topicsmith/formats/options.h"

namespace topicsmith {

/// Windows writes a zip's names in the DOS code page of its language, and does not say which. This turns those that
/// are not UTF-8 into it, with a note, where they read as Russian or as Western European, or in an ‹encoding› of
/// Chinese, Japanese or Korean. Otherwise it leaves them.
void decode_zip_names(std::span<std::string> names, const std::string& archive, Reading& reading);

}  // namespace topicsmith
