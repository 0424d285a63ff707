#include "topicsmith/text/characters.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/utf8.h>

namespace topicsmith {

std::int32_t take_character(std::string_view text, std::size_t& position) {
  UChar32 character = -1;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  if (position < text.size())
    U8_NEXT(bytes, position, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
  return character;
}

void for_each_character(std::string_view text, FunctionRef<void(std::string_view, std::int32_t)> visit) {
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t begin = position;
    const std::int32_t character = take_character(text, position);
    visit(text.substr(begin, position - begin), character);
  }
}

bool is_valid_utf8(std::string_view text) {
  bool valid = true;
  for_each_character(text,
                     [&](std::string_view /*bytes*/, std::int32_t character) { valid = valid && character >= 0; });
  return valid;
}

std::string as_valid_utf8(std::string text) {
  if (is_valid_utf8(text)) return text;
  std::string valid;
  for_each_character(text, [&](std::string_view bytes, std::int32_t code) { valid += code < 0 ? "\uFFFD" : bytes; });
  return valid;
}

std::string composed(std::string_view text) {
  if (is_all_ascii(text)) return std::string(text);
  std::string result;
  UErrorCode status = U_ZERO_ERROR;
  icu::StringByteSink<std::string> sink(&result);
  const icu::Normalizer2* form = icu::Normalizer2::getNFCInstance(status);
  if (form != nullptr)
    form->normalizeUTF8(0, {text.data(), static_cast<std::int32_t>(text.size())}, sink, nullptr, status);
  return U_SUCCESS(status) != 0 ? result : std::string(text);
}

}  // namespace topicsmith
