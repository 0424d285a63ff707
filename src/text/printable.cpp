#include "topicsmith/text/printable.h"

#include <unicode/uchar.h>

namespace topicsmith {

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

}  // namespace topicsmith
