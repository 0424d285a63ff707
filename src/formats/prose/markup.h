#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/error.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

struct Page {
  std::string title;
  std::string text;
  std::vector<Cell> fields;  // any others, such as `date`
};

/// What a reader sees of UTF-8 HTML: no scripts, styles, menus or attributes. The title is <title> or a leading <h1>.
Page read_html(std::string_view html, const SourceLine& place);

/// The same for Markdown, whose front matter may give the title.
Page read_markdown(std::string_view markdown, const SourceLine& place);

/// The encoding that the start of an HTML file declares; empty if it declares none.
std::string declared_encoding(std::string_view start);

}  // namespace topicsmith
