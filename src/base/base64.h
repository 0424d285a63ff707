#pragma once

#include <string>
#include <string_view>

namespace topicsmith {

std::string encode_base64(std::string_view bytes);

/// Empty if the text is not Base64.
std::string decode_base64(std::string_view text);

}  // namespace topicsmith
