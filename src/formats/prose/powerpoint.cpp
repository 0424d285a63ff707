#include <utility>

#include "topicsmith/formats/prose/office_text.h"
#include "topicsmith/formats/prose/packaged_documents.h"
#include "topicsmith/formats/prose/text_flow.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/streams/xml_reader.h"

namespace topicsmith {

Page read_powerpoint_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  const ZipPackage package(file, reading);
  if (package_kind(package) != PackageKind::kPowerPoint) refuse_damaged(file.name, "there are no slides in it");
  const std::string main = Relationships(package, "").by_type("officeDocument");
  const Relationships related(package, main);
  Page page;
  TextFlow flow({file.name});
  std::set<std::string> done;
  for_each_xml_tag(package.member(main), [&](const XmlTag& tag) {
    if (tag.name != "sldId" || tag.prefixed("id").empty()) return;  // sections list the slides again, by number
    const std::string path = related.by_id(tag.prefixed("id"));
    if (!done.insert(path).second) return;
    OfficePart slide = read_office_part(package, path, {.wants_title = done.size() == 1});
    if (done.size() == 1) page.title = std::move(slide.title);
    flow.add_paragraphs(slide.text);
    const std::string notes = Relationships(package, path).by_type("notesSlide");
    if (package.has(notes)) flow.add_paragraphs(read_office_part(package, notes).text);
  });
  page.text = flow.take();
  return page;
}

}  // namespace topicsmith
