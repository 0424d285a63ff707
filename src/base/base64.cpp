#include "topicsmith/base/base64.h"

#include <algorithm>
#include <cstdint>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    std::size_t bits = 0;
    for (std::size_t i = 0; i < count; ++i)
      bits |= std::size_t{static_cast<std::uint8_t>(bytes[first + i])} << (16 - 8 * i);
    for (std::size_t i = 0; i <= count; ++i) text[first / 3 * 4 + i] = kBase64Digits[(bits >> (18 - 6 * i)) % 64];
  }
  return text;
}

std::string decode_base64(std::string_view text) {
  std::string bytes;
  std::size_t bits = 0;
  std::size_t count = 0;
  for (const char digit : trim(text, "=")) {
    const std::size_t value = kBase64Digits.find(digit);
    if (value == std::string_view::npos) return {};
    bits = (bits << 6) | value;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes.push_back(static_cast<char>(bits >> count));
  }
  return bytes;
}

}  // namespace topicsmith
