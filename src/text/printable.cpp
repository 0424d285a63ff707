#include "topicsmith/text/printable.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace topicsmith {

void for_each_character(std::string_view text, FunctionRef<void(std::string_view, std::int32_t)> visit) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t begin = position;
    UChar32 character = 0;
    U8_NEXT(bytes, position, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
    visit(text.substr(begin, position - begin), character);
  }
}

bool is_control(std::int32_t character) {
  return u_charType(character) == U_CONTROL_CHAR || u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0;
}

std::string printable(std::string_view text) {
  std::string shown;
  for_each_character(text, [&](std::string_view bytes, std::int32_t character) {
    if (character < 0) {
      shown += "\uFFFD";
    } else if (u_isUWhiteSpace(character) == 0 && !is_control(character)) {
      shown += bytes;
    } else if (!shown.empty() && shown.back() != ' ') {
      shown += ' ';
    }
  });
  if (shown.ends_with(' ')) shown.pop_back();
  return shown;
}

bool is_valid_utf8(std::string_view text) {
  bool valid = true;
  for_each_character(text,
                     [&](std::string_view /*bytes*/, std::int32_t character) { valid = valid && character >= 0; });
  return valid;
}

}  // namespace topicsmith
