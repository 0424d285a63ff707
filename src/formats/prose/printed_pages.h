#pragma once

#include <string>
#include <string_view>

namespace topicsmith {

struct PrintedText {
  std::string text;  // with a form feed where a page ends, or after the word that runs over its end
  std::size_t pages = 0;
  std::size_t blank_pages = 0;
  bool is_garbled = false;  // most of its characters stand for no letter
};

/// Turns lines as they were printed, with a form feed after each page, back into paragraphs: without running heads,
/// and with broken words joined.
PrintedText read_printed_pages(std::string_view printed);

}  // namespace topicsmith
