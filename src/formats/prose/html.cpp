#include <gumbo.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/html_tree.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/prose/text_flow.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

/// The name in a tag such as "<A href=…", in lower case, or its first letters.
std::string tag_name(std::string_view tag) {
  tag = tag.substr(std::min(tag.find_first_not_of("</"), tag.size()), 32);
  return ascii_lower(tag.substr(0, tag.find_first_of(" \t\r\n\f/>")));
}

/// Gumbo reads as a browser without scripts does, and knows no XHTML. Either could hide the rest of a page.
std::string with_hidden_parts_closed(std::string_view source) {
  std::string html(source);
  for (std::size_t at = 0; (at = html.find('<', at)) != std::string::npos; ++at) {
    const std::size_t start = at + (html[at + 1] == '/' ? 2 : 1);
    if (std::string_view("nstiNSTI").find(html[start]) == std::string_view::npos) continue;
    const std::string name = tag_name(std::string_view(html).substr(start));
    static const auto unparsed = split("noscript script style title textarea iframe");
    if (std::ranges::count(unparsed, name) == 0) continue;
    const std::size_t end = html.find_first_of("<>", start);
    if (end != std::string::npos && html.compare(end - 1, 2, "/>") == 0) {
      html.replace(start, name.size(), name.size(), ' ').replace(start, 4, "meta");
    } else if (name == "noscript") {
      html.replace(start, name.size(), "noframes");  // whose content is never parsed
    }
  }
  return html;
}

/// What browsers make of an element by default.
struct Display {
  TextFlow::Gap gap = TextFlow::Gap::kNone;
  bool is_unseen = false;
};

Display display_of(const GumboElement& element) {
  using enum TextFlow::Gap;
  static const std::vector<Display> known = [] {
    std::vector<Display> displays(GUMBO_TAG_LAST, {kParagraph});
    const auto set = [&](std::string_view names, Display display) {
      for (const std::string_view name : split(names)) displays[gumbo_tag_enum(std::string(name).c_str())] = display;
    };
    set("a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark meta nobr q rb ruby s samp small "
        "span strike strong sub sup time tt u var wbr",
        {kNone});
    set("button img input label math mi mn mo ms mtext output", {kSpace});
    set("br", {kLine});
    set("script style template noframes noembed rp rt", {kNone, true});
    set("title svg select datalist iframe audio video canvas", {kSpace, true});
    return displays;
  }();
  if (element.tag != GUMBO_TAG_UNKNOWN) return known[element.tag];
  // Word's and XBRL's prefixed elements wrap words, and a page's own are mostly styled as blocks.
  const std::string name = tag_name({element.original_tag.data, element.original_tag.length});
  return {name.find(':') == std::string::npos ? kSpace : kNone, name == "annotation"};
}

std::string attribute_of(const GumboElement& element, const char* name) {
  const GumboAttribute* attribute = gumbo_get_attribute(&element.attributes, name);
  if (attribute == nullptr) return "";
  std::string value = ascii_lower(attribute->value);
  std::erase(value, ' ');
  return value;
}

bool is_hidden_by_attributes(const GumboElement& element) {
  // XHTML's <span/> stays open.
  if (element.attributes.length == 0 || element.original_tag.length < 2 ||
      element.original_tag.data[element.original_tag.length - 2] == '/') {
    return false;
  }
  return gumbo_get_attribute(&element.attributes, "hidden") != nullptr ||
         attribute_of(element, "style").find("display:none") != std::string::npos ||
         attribute_of(element, "epub:type") == "pagebreak" || attribute_of(element, "role") == "doc-pagebreak";
}

struct SeenText {
  std::string title;
  std::string heading;  // an <h1> before any other text
  std::string body;
  bool hid_any = false;
};

class TreeWalk {
 public:
  TreeWalk(const SourceLine& place, bool hides) : place_(place), flow_(place), hides_(hides) {}

  SeenText run(const GumboNode& root) {
    constexpr std::size_t kMaxDepth = 10'000;  // old pages leave thousands of tags open
    std::vector<std::pair<const GumboElement*, unsigned>> path{{&root.v.element, 0}};  // with the next child
    while (!path.empty()) {
      if (path.size() > kMaxDepth) {
        throw UnreadableFile(place_, "too large", "its elements are nested more than 10,000 deep");
      }
      auto& [element, next] = path.back();
      if (next == element->children.length) {
        close(*element);
        path.pop_back();
        continue;
      }
      const auto& node = *static_cast<const GumboNode*>(element->children.data[next++]);
      if (node.type == GUMBO_NODE_ELEMENT) {
        if (open(node.v.element)) path.emplace_back(&node.v.element, 0);
      } else if (node.type != GUMBO_NODE_COMMENT && node.type != GUMBO_NODE_TEMPLATE) {
        flow_.add(node.v.text.text);
      }
    }
    seen_.body = as_valid_utf8(flow_.take());  // Gumbo lets a numeric reference overflow into other bytes
    return std::move(seen_);
  }

 private:
  /// Whether its content is seen.
  bool open(const GumboElement& element) {
    if (element.tag == GUMBO_TAG_TITLE && seen_.title.empty() && element.children.length == 1) {
      const auto& text = *static_cast<const GumboNode*>(element.children.data[0]);
      if (text.type == GUMBO_NODE_TEXT) seen_.title = printable(text.v.text.text);
    }
    if (hides_ && is_hidden_by_attributes(element)) {
      seen_.hid_any = true;
      return false;
    }
    if (element.tag == GUMBO_TAG_H1 && flow_.size() == 0 && seen_.heading.empty()) heading_ = &element;
    const Display display = display_of(element);
    flow_.separate(display.gap);
    // A <nav> that is left open holds the rest of the page.
    return !display.is_unseen && (element.tag != GUMBO_TAG_NAV || element.original_end_tag.length == 0);
  }

  void close(const GumboElement& element) {
    constexpr std::size_t kLongestHeading = 1000;  // past this, it was left open
    if (&element == heading_ && flow_.size() <= kLongestHeading) seen_.heading = flow_.take_line();
    if (element.tag != GUMBO_TAG_BR) flow_.separate(display_of(element).gap);
  }

  const SourceLine& place_;
  TextFlow flow_;
  bool hides_;
  SeenText seen_;
  const GumboElement* heading_ = nullptr;
};

SeenText seen_text(std::string_view html, const SourceLine& place) {
  const HtmlTree tree(with_hidden_parts_closed(html), place);
  SeenText seen = TreeWalk(place, true).run(tree.root());
  if (!seen.hid_any) return seen;
  // Where most of a page is hidden, a script shows it.
  SeenText all = TreeWalk(place, false).run(tree.root());
  return all.body.size() > 2 * seen.body.size() + 200 || seen.body.empty() ? std::move(all) : std::move(seen);
}

std::string with_heading(SeenText& seen) {
  if (seen.heading.empty()) return std::move(seen.body);
  return seen.body.empty() ? seen.heading : seen.heading + "\n\n" + seen.body;
}

}  // namespace

Page read_html(std::string_view html, const SourceLine& place) {
  SeenText seen = seen_text(html, place);
  if (seen.title.empty() || seen.title == seen.heading) return {std::move(seen.heading), std::move(seen.body)};
  return {seen.title, with_heading(seen)};
}

std::string read_html_body(std::string_view html, const SourceLine& place) {
  SeenText seen = seen_text(html, place);
  return with_heading(seen);
}

}  // namespace topicsmith
