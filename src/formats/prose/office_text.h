#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/zip_package.h"

namespace topicsmith {

/// One part of a Word or PowerPoint file: the body, its notes, a slide or a diagram. They name paragraphs, runs and
/// text alike.
struct OfficePart {
  std::string title;  // a leading paragraph in one of the title styles, or a slide's title that leads
  std::string text;
  std::set<std::string> footnotes;  // the ids that its text refers to, and so the next
  std::set<std::string> endnotes;
  std::set<std::string> imports;  // the members that hold pieces of the text in other formats
};

struct OfficeChoices {
  std::set<std::string, std::less<>> title_styles;
  std::set<std::string> notes;  // of a part of footnotes or endnotes, those to read
  bool wants_title = false;
};

/// As the application shows it with all revisions accepted. A text box follows its paragraph, and diagrams the text.
OfficePart read_office_part(const ZipPackage& package, const std::string& path, const OfficeChoices& choices = {});

}  // namespace topicsmith
