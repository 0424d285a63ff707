#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/packaged_documents.h"
#include "topicsmith/formats/prose/text_flow.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/streams/xml_reader.h"

namespace topicsmith {
namespace {

/// Text is what paragraphs and headings hold. A note or a shape may stand in the middle of a sentence, so its own
/// paragraphs are put off: a shape's until that paragraph ends, and a note's until the document does.
class OpenDocumentText : public XmlHandler {
  using enum TextFlow::Gap;

 public:
  explicit OpenDocumentText(const std::string& file) : body_({file}), shapes_({file}), notes_({file}) {}

  void open(const XmlTag& tag) override {
    Element element = path_.back();
    element.is_title = false;
    element.is_unseen = element.is_unseen || is_unseen(tag);
    if (!element.is_unseen) enter(tag, element);
    path_.push_back(element);
  }

  void close(std::string_view name) override {
    const Element element = path_.back();
    path_.pop_back();
    if (element.is_unseen) return;
    if (element.is_title && title_.empty()) title_ = body_.take_line();
    if (name != "p" && name != "h") return;
    element.flow->separate(kParagraph);
    if (element.flow == &body_) body_.add_paragraphs(shapes_.take());
  }

  void text(std::string_view piece) override {
    if (path_.back().holds_text && !path_.back().is_unseen) path_.back().flow->add(piece);
  }

  Page finish() {
    body_.add_paragraphs(notes_.take());
    return {std::move(title_), body_.take()};
  }

 private:
  struct Element {
    TextFlow* flow = nullptr;
    bool holds_text = false;
    bool is_unseen = false;
    bool is_title = false;
  };

  [[nodiscard]] bool is_unseen(const XmlTag& tag) const {
    static const auto names = split(
        "tracked-changes annotation note-citation page-number page-count number ruby-text script hidden-text desc "
        "binary-data");
    if (std::ranges::count(names, tag.name) > 0) return true;
    if (tag.name == "frame") return is_one_of(tag["class"], "page-number header footer date-time");
    return (tag.name == "section" && tag["display"] == "none") || hidden_styles_.contains(tag["style-name"]);
  }

  void enter(const XmlTag& tag, Element& element) {
    const std::string_view name = tag.name;
    if (name == "style") style_ = tag["name"];
    if (name == "style" && tag["parent-style-name"] == "Title") title_styles_.insert(style_);
    if (name == "text-properties" && tag["display"] == "none" && !style_.empty()) hidden_styles_.insert(style_);
    if (name == "page") ++slides_;
    if (name == "s" || name == "tab") element.flow->separate(kSpace);
    if (name == "line-break") element.flow->separate(kLine);
    if (name == "note") element = {&notes_};
    if (element.holds_text && (name == "frame" || !tag["anchor-type"].empty())) {
      element = {element.flow == &body_ ? &shapes_ : element.flow};
    }
    if (name == "p" || name == "h") element.holds_text = true;
    if (element.flow != &body_ || body_.size() > 0 || slides_ > 1) return;
    element.is_title = name == "h" || (name == "p" && title_styles_.contains(tag["style-name"])) ||
                       (name == "frame" && tag["class"] == "title");
  }

  TextFlow body_;
  TextFlow shapes_;
  TextFlow notes_;
  std::string title_;
  std::vector<Element> path_{{&body_}};
  std::string style_;  // that is being defined
  std::set<std::string, std::less<>> title_styles_{"Title"};
  std::set<std::string, std::less<>> hidden_styles_;
  int slides_ = 0;
};

}  // namespace

Page read_open_document_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  const ZipPackage package(file, reading);
  // Newer versions of LibreOffice lock the whole package, as one member.
  if (package.has("encrypted-package")) refuse_locked(file.name);
  OpenDocumentText reader(file.name);
  read_xml(open_document_content(package), reader);
  return reader.finish();
}

}  // namespace topicsmith
