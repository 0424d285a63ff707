#include "topicsmith/text/printable.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <cstdint>

namespace topicsmith {
namespace {

/// Negative for invalid UTF-8.
UChar32 next_character(std::string_view text, std::size_t& position) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT(bytes, position, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
  return character;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t begin = position;
    const UChar32 character = next_character(text, position);
    if (character < 0) {
      shown += "\uFFFD";
    } else if (u_isUWhiteSpace(character) != 0 || u_charType(character) == U_CONTROL_CHAR) {
      if (!shown.empty() && shown.back() != ' ') shown += ' ';
    } else if (u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) == 0) {
      shown += text.substr(begin, position - begin);
    }
  }
  if (shown.ends_with(' ')) shown.pop_back();
  return shown;
}

bool is_valid_utf8(std::string_view text) {
  for (std::size_t position = 0; position < text.size();) {
    if (next_character(text, position) < 0) return false;
  }
  return true;
}

}  // namespace topicsmith
