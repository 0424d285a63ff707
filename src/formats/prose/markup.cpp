#include "topicsmith/formats/prose/markup.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <md4c-html.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/byte_reader.h"

namespace topicsmith {
namespace {

/// Gathers text from libxml2's events, with a blank line between blocks and one space for other whitespace.
struct PageText {
  static PageText& of(void* context) {
    return *static_cast<PageText*>(static_cast<htmlParserCtxt*>(context)->_private);
  }

  [[nodiscard]] bool is_unseen(std::string_view tag) const {
    static const auto tags = split("script style noscript template svg select");
    return tag == "nav" ? hides_menus : std::ranges::count(tags, tag) > 0;
  }

  void separate(std::string_view tag) {
    static const auto inline_tags =
        split("a abbr b big cite code del em font i ins kbd mark q s samp small span strong sub sup tt u var wbr");
    if (std::ranges::count(inline_tags, tag) == 0) gap = tag == "br" && gap.size() < 2 ? "\n" : "\n\n";
  }

  void open(std::string_view tag) {
    constexpr int kMaxDepth = 10'000;  // old pages leave thousands of tags open
    if (parser->nameNr > kMaxDepth) {
      too_deep = true;
      xmlStopParser(parser);
    }
    if (is_unseen(tag)) ++unseen;
    if (tag == "title" && page.title.empty()) target = &page.title;
    if (tag == "h1" && page.text.empty() && heading.empty()) target = &heading;
    separate(tag);
  }

  void close(std::string_view tag) {
    if (is_unseen(tag)) --unseen;
    if (tag == "title" || tag == "h1") target = &page.text;
    separate(tag);
  }

  void add(std::string_view text) {
    if (unseen > 0) return;
    for (const char c : text) {
      if (kWhitespace.find(c) != std::string_view::npos) {
        if (gap.empty()) gap = " ";
        continue;
      }
      if (!target->empty() && !gap.empty()) *target += target == &page.text ? gap : " ";
      gap = "";
      *target += c;
    }
  }

  Page finish() {
    if (page.title.empty()) page.title = heading;
    if (!heading.empty() && heading != page.title) page.text = heading + "\n\n" + page.text;
    return std::move(page);
  }

  htmlParserCtxt* parser;
  bool hides_menus;
  Page page;
  std::string heading;
  std::string* target = &page.text;
  std::string_view gap;
  int unseen = 0;
  bool too_deep = false;
};

/// A <nav> that is left open would hide the rest of the page.
bool closes_its_menus(std::string_view html) {
  int open = 0;
  for (std::size_t at = 0; (at = html.find('<', at)) != std::string_view::npos; ++at) {
    const std::string tag = ascii_lower(html.substr(at + 1, 4));
    if (tag.starts_with("nav") && tag.find_first_of("> \t\r\n") == 3) ++open;
    if (tag == "/nav") --open;
  }
  return open <= 0;
}

/// Removes a YAML or TOML block from the start, and returns its title.
std::string take_front_matter(std::string_view& markdown) {
  const bool is_toml = markdown.starts_with("+++\n");
  const std::size_t end = markdown.find(is_toml ? "\n+++" : "\n---");
  if ((!is_toml && !markdown.starts_with("---\n")) || end == std::string_view::npos) return "";
  const std::vector<std::string_view> lines = split(markdown.substr(3, end - 3), "\n");
  if (!is_toml && (lines.empty() || !lines.front().substr(0, lines.front().find(' ')).ends_with(':')))
    return "";  // only a rule
  markdown.remove_prefix(end + 4);
  const auto title = std::ranges::find_if(
      lines, [](std::string_view line) { return line.substr(0, line.find_first_of(" :=")) == "title"; });
  return title == lines.end() ? "" : std::string(trim(title->substr(5), " :=\"'"));
}

}  // namespace

Page read_html(std::string_view html, const SourceLine& place) {
  if (trim(html).empty()) return {};
  const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(htmlNewParserCtxt(), htmlFreeParserCtxt);
  if (!parser) throw std::bad_alloc();
  PageText page{parser.get(), closes_its_menus(html)};
  *parser->sax = {};
  parser->_private = &page;
  parser->sax->startElement = [](void* context, const xmlChar* name, const xmlChar** /*attributes*/) {
    PageText::of(context).open(reinterpret_cast<const char*>(name));
  };
  parser->sax->endElement = [](void* context, const xmlChar* name) {
    PageText::of(context).close(reinterpret_cast<const char*>(name));
  };
  parser->sax->characters = parser->sax->ignorableWhitespace = [](void* context, const xmlChar* text, int size) {
    PageText::of(context).add({reinterpret_cast<const char*>(text), static_cast<std::size_t>(size)});
  };
  parser->sax->cdataBlock = [](void* /*context*/, const xmlChar* /*script*/, int /*size*/) {};
  htmlCtxtReadMemory(parser.get(), html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                     HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                         HTML_PARSE_IGNORE_ENC | static_cast<int>(XML_PARSE_HUGE));
  if (page.too_deep) throw InputError(place, "its elements are nested more than 10,000 deep");
  return page.finish();
}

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

std::string declared_encoding(std::string_view start) {
  const std::string lower = ascii_lower(start.substr(0, 4096));
  const std::size_t at = lower.find("charset=");
  if (at == std::string::npos) return "";
  const std::vector<std::string_view> words = split(std::string_view(lower).substr(at + 8), "\"' ;/>\r\n");
  return words.empty() ? "" : std::string(words.front());
}

}  // namespace topicsmith
