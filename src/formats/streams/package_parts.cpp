#include "topicsmith/formats/streams/package_parts.h"

#include <charconv>
#include <filesystem>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/streams/xml_reader.h"

namespace topicsmith {
namespace {

std::string percent_decoded(std::string_view address) {
  std::string path;
  for (std::size_t at = 0; at < address.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = address.data() + at + 1;
    const bool is_escape = address[at] == '%' && at + 2 < address.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : address[at];
    if (is_escape) at += 2;
  }
  return path;
}

}  // namespace

bool is_named_as_package(const Source& file) {
  return is_one_of(file.extension(), "docx docm dotx pptx pptm ppsx odt odp epub xlsx xlsm ods");
}

PackageKind package_kind(const ZipPackage& package) {
  using enum PackageKind;
  if (package.has("[Content_Types].xml")) {
    const std::string main = Relationships(package, "").by_type("officeDocument");
    if (main.starts_with("word/")) return kWord;
    if (main.starts_with("ppt/")) return kPowerPoint;
    return main.starts_with("xl/") || package.has("xl/workbook.xml") ? kExcel : kOther;
  }
  if (package.has("META-INF/container.xml")) return kEpub;
  if (!package.has("mimetype") || !package.has("META-INF/manifest.xml")) return kNone;
  const std::string type(package.member("mimetype").open()->next().value_or(""));
  if (type.find("opendocument.text") != std::string::npos) return kOpenText;
  if (type.find("opendocument.presentation") != std::string::npos) return kOpenSlides;
  return type.find("opendocument.spreadsheet") != std::string::npos ? kOpenSheet : kOther;
}

PackageKind package_kind(const Source& file, std::string_view start) {
  if (!start.starts_with("PK\3\4")) return PackageKind::kNone;
  try {
    Reading reading;
    return package_kind(ZipPackage(file, reading));
  } catch (const UnreadableFile&) {
    return PackageKind::kNone;  // whoever reads it will say why
  }
}

std::string resolve_member(std::string_view from, std::string_view address) {
  const std::filesystem::path path = percent_decoded(address.substr(0, address.find('#')));
  return (std::filesystem::path(from).parent_path() / path).lexically_normal().relative_path();
}

Relationships::Relationships(const ZipPackage& package, std::string_view part) {
  const std::filesystem::path path(part);
  const std::string list = path.parent_path() / "_rels" / (path.filename().native() + ".rels");
  if (!package.has(list)) return;
  for_each_xml_tag(package.member(list), [&](const XmlTag& tag) {
    if (tag.name != "Relationship" || tag["TargetMode"] == "External") return;
    std::string target = resolve_member(part, tag["Target"]);
    by_type_.emplace(tag["Type"].substr(tag["Type"].rfind('/') + 1), target);
    by_id_.emplace(tag["Id"], std::move(target));
  });
}

std::string Relationships::by_id(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? "" : found->second;
}

std::string Relationships::by_type(std::string_view type) const {
  const auto found = by_type_.find(type);
  return found == by_type_.end() ? "" : found->second;
}

Source open_document_content(const ZipPackage& package) {
  if (package.has("META-INF/manifest.xml")) {
    for_each_xml_tag(package.member("META-INF/manifest.xml"), [&](const XmlTag& tag) {
      if (tag.name == "encryption-data") refuse_locked(package.name());
    });
  }
  return package.member("content.xml");
}

}  // namespace topicsmith
