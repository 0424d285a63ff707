#include <md4c-html.h>

#include <algorithm>
#include <new>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/byte_reader.h"

namespace topicsmith {
namespace {

/// Removes a YAML or TOML block from the start, and returns its title.
std::string take_front_matter(std::string_view& markdown) {
  const auto trimmed = [](std::string_view line) { return line.substr(0, line.find_last_not_of(kWhitespace) + 1); };
  const std::string_view opening = trimmed(markdown.substr(0, markdown.find('\n')));
  if (opening != "---" && opening != "+++") return "";
  std::string title;
  bool has_keys = opening == "+++";
  for (const std::string_view line : split(markdown.substr(3), "\n")) {
    if (trim(line).empty() || (!has_keys && line.starts_with('#'))) continue;
    if (!has_keys && !line.substr(0, line.find(' ')).ends_with(':')) break;  // it was only a rule
    has_keys = true;
    if (trimmed(line) == opening || (opening == "---" && trimmed(line) == "...")) {
      markdown.remove_prefix(static_cast<std::size_t>(line.data() + line.size() - markdown.data()));
      return title;
    }
    if (title.empty() && line.substr(0, line.find_first_of(" :=")) == "title") title = trim(line.substr(5), " :=\"'");
  }
  return "";
}

}  // namespace

Page read_markdown(std::string_view markdown, const SourceLine& place) {
  const std::string title = take_front_matter(markdown);
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* to) {
    // A link's address is repeated at each use, so a small file could make any amount of HTML.
    auto& written = *static_cast<std::string*>(to);
    if (written.size() <= kMaxItemBytes) written.append(text, size);
  };
  const unsigned flags = MD_FLAG_NOHTMLSPANS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS;
  if (md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html, flags, 0) != 0)
    throw std::bad_alloc();
  if (html.size() > kMaxItemBytes) throw InputError(place, "as HTML it is over the limit of 256 MB. Split it");
  Page page = read_html(html, place);
  if (title.empty() || title == page.title) return page;
  return {title, std::string(trim(page.title + "\n\n" + page.text))};
}

}  // namespace topicsmith
