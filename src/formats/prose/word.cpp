#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/html_file.h"
#include "topicsmith/formats/prose/office_text.h"
#include "topicsmith/formats/prose/packaged_documents.h"
#include "topicsmith/formats/prose/text_flow.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/streams/xml_reader.h"

namespace topicsmith {
namespace {

/// A style's id is in the language of the Word that saved it, but its name is always English.
std::set<std::string, std::less<>> title_styles(const ZipPackage& package, const std::string& styles) {
  std::set<std::string, std::less<>> ids{"Title", "Heading1"};
  if (!package.has(styles)) return ids;
  std::string id;
  for_each_xml_tag(package.member(styles), [&](const XmlTag& tag) {
    if (tag.name == "style") id = tag["styleId"];
    const std::string name = tag.name == "name" ? ascii_lower(tag["val"]) : "";
    if (name == "title" || name == "heading 1") ids.insert(id);
  });
  return ids;
}

}  // namespace

Page read_word_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  const ZipPackage package(file, reading);
  if (package_kind(package) != PackageKind::kWord) refuse_damaged(file.name, "there is no Word document in it");
  const std::string main = Relationships(package, "").by_type("officeDocument");
  const Relationships related(package, main);
  OfficePart body = read_office_part(
      package, main, {.title_styles = title_styles(package, related.by_type("styles")), .wants_title = true});
  TextFlow flow({file.name});
  flow.add_paragraphs(body.text);
  // Programs that write Word files may leave HTML or RTF in them, which Word converts on opening.
  for (const std::string& path : body.imports) {
    if (const Source piece = package.member(path); is_one_of(piece.extension(), "html htm xhtml")) {
      flow.add_paragraphs(read_html_body(decode_html(piece, reading), {file.name}));
    } else {
      reading.note(file.name + ": a part of its text is in another format, and is left out. Save it again from Word");
    }
  }
  for (const auto& [type, ids] : {std::pair("footnotes", body.footnotes), std::pair("endnotes", body.endnotes)}) {
    const std::string path = related.by_type(type);
    if (!ids.empty() && package.has(path)) flow.add_paragraphs(read_office_part(package, path, {.notes = ids}).text);
  }
  return {std::move(body.title), flow.take()};
}

}  // namespace topicsmith
