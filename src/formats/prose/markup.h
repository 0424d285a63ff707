#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/error.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// A file that is one document.
struct Page {
  std::string title;
  std::string text;
  std::vector<Cell> fields;  // any others, such as `date`
};

/// What a reader sees of UTF-8 HTML: no scripts, styles, menus or attributes. The title is <title> or a leading <h1>.
Page read_html(std::string_view html, const SourceLine& place);
/// The same with every heading in its place, and without <title>.
std::string read_html_body(std::string_view html, const SourceLine& place);

/// The same for Markdown, whose front matter may give the title.
Page read_markdown(std::string_view markdown, const SourceLine& place);

}  // namespace topicsmith
