#include <map>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/html_file.h"
#include "topicsmith/formats/prose/packaged_documents.h"
#include "topicsmith/formats/prose/text_flow.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/streams/xml_reader.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

/// The package document, which lists a book's files and then its chapters.
struct BookContents : XmlHandler {
  void open(const XmlTag& tag) override {
    in_title = ascii_lower(tag.name) == "title" && title.empty();
    const bool is_markup = tag["media-type"].ends_with("ml") || tag["media-type"] == "text/x-oeb1-document";
    if (tag.name == "item" && is_markup) addresses.emplace(tag["id"], tag["href"]);
    if (tag.name != "itemref") return;
    if (auto item = addresses.extract(std::string(tag["idref"]))) chapters.push_back(std::move(item.mapped()));
  }
  void close(std::string_view /*name*/) override { in_title = false; }
  void text(std::string_view piece) override {
    if (in_title) title += piece;
  }

  std::string title;
  std::vector<std::string> chapters;
  std::map<std::string, std::string> addresses;  // by id
  bool in_title = false;
};

/// Free books list their fonts here too.
std::set<std::string> encrypted_members(const ZipPackage& package) {
  std::set<std::string> members;
  if (!package.has("META-INF/encryption.xml")) return members;
  for_each_xml_tag(package.member("META-INF/encryption.xml"), [&](const XmlTag& tag) {
    if (tag.name == "CipherReference") members.insert(resolve_member("", tag["URI"]));
  });
  return members;
}

}  // namespace

Page read_epub_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  const ZipPackage package(file, reading);
  std::string root;
  for_each_xml_tag(package.member("META-INF/container.xml"), [&](const XmlTag& tag) {
    if (tag.name == "rootfile" && root.empty()) root = resolve_member("", tag["full-path"]);
  });
  BookContents contents;
  read_xml(package.member(root), contents);
  const std::set<std::string> encrypted = encrypted_members(package);
  TextFlow flow({file.name});
  Reading own{{}, reading.context};  // a book says its own encoding
  for (const std::string& address : contents.chapters) {
    const std::string path = resolve_member(root, address);
    if (encrypted.contains(path)) throw UnreadableFile({file.name}, "locked", "its seller has locked it with DRM");
    flow.add_paragraphs(read_html_body(decode_html(package.member(path), own), {file.name}));
  }
  return {printable(contents.title), flow.take()};
}

}  // namespace topicsmith
