#include "printing.h"

namespace topicsmith::cli {

void print_document(Console& console, const DocumentView& view) {
  console.line("{}[{}]{}", view.title.empty() ? "" : printable(view.title) + "  ", printable(view.id),
               view.date ? "  " + *view.date : "");
  if (view.corrected) {
    console.line("Topic, as assigned: {}", view.topics.empty() ? std::string(kNoTopic) : shares_text(view.topics));
  } else if (!view.topics.empty()) {
    console.line("Topics: {}", shares_text(view.topics));
  }
  if (view.begin > 0) console.line("From character {} of {}", view.begin, view.length);
  std::string text = view.text;
  std::erase(text, '\r');
  if (!view.page) std::ranges::replace(text, '\f', '\n');
  std::uint64_t page = view.page.value_or(0);
  for (std::size_t begin = 0; begin < text.size(); ++page) {
    const std::size_t end = std::min(text.find('\f', begin), text.size());
    if (view.page) console.line("\n[page {}]", page);
    console.line("\n{}", without_controls(trim(std::string_view(text).substr(begin, end - begin), "\n")));
    begin = end + 1;
  }
}

}  // namespace topicsmith::cli
