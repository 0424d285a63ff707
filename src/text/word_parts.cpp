#include "topicsmith/text/word_parts.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "topicsmith/base/strings.h"

namespace topicsmith {

bool ends_in_lower_case(std::string_view text) {
  std::size_t last = utf8_prefix(text, text.size() - 1).size();
  return u_islower(take_character(text, last)) != 0;
}

std::size_t sign_length(std::string_view word, std::string_view after) {
  if (word.size() != 1 || !is_ascii_letter(word.front())) return 0;
  return after.starts_with("++") ? 2 : static_cast<std::size_t>(after.starts_with('#'));
}

std::size_t broken_half(std::string_view before, std::string_view word, std::string_view after) {
  const bool is_soft = word.ends_with("\u00AD");
  if (!is_soft && !after.starts_with('-')) return 0;
  const std::string_view rest = after.substr(is_soft ? 0 : 1);
  if (!rest.starts_with('\n') && !rest.starts_with("\r\n")) return 0;
  const bool is_compound =
      before.ends_with('-') || word.size() < 2 || is_one_of(word, "well self non long short high low half full so");
  if (!is_soft && (is_compound || !ends_in_lower_case(word))) return 0;
  const std::size_t start = std::min(after.find_first_not_of(" \t", after.find('\n') + 1), after.size());
  std::size_t end = start;
  for (std::size_t next = end; u_islower(take_character(after, next)) != 0;) end = next;
  // The first of "pre- and post-war" stands alone.
  return end == start || is_one_of(after.substr(start, end - start), "and or und oder en и или") ? 0 : end;
}

}  // namespace topicsmith
