#include "topicsmith/formats/prose/office_text.h"

#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/text_flow.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/xml_reader.h"

namespace topicsmith {
namespace {

/// Text is taken only from <t>, which leaves out field codes (<instrText>) and deleted text (<delText>).
class OfficeText : public XmlHandler {
  using enum TextFlow::Gap;

 public:
  OfficeText(const std::string& file, const OfficeChoices& choices) : choices_(choices), body_({file}), box_({file}) {}

  void open(const XmlTag& tag) override {
    ++depth_;
    if (skipped_from_ == 0 && is_unseen(tag)) skipped_from_ = depth_;
    if (skipped_from_ > 0) return;
    open_in_run(tag);
    open_above_run(tag);
  }

  void close(std::string_view name) override {
    if (skipped_from_ > 0) {
      if (skipped_from_ == depth_--) skipped_from_ = 0;
      return;
    }
    --depth_;
    in_text_ = false;
    if (name == "r") is_hidden_ = false;
    if (name == "txbxContent") --boxes_;
    if (name == "oMath" || name == "num" || name == "e") flow().separate(kSpace);
    if (name == "p") flow().separate(kParagraph);
    if (name == "p" && boxes_ == 0 && shape_depth_ == 0) end_block();
    if (depth_ < shape_depth_) {
      shape_depth_ = 0;
      if (boxes_ == 0) end_block();
    }
  }

  void text(std::string_view piece) override {
    if (in_text_ && skipped_from_ == 0) flow().add(piece);
  }

  OfficePart finish() {
    end_block();
    part_.text = body_.take();
    return std::move(part_);
  }

  std::vector<std::string> diagrams;  // ids of relationships, and so the next
  std::vector<std::string> imports;

 private:
  TextFlow& flow() { return boxes_ > 0 ? box_ : body_; }
  [[nodiscard]] std::size_t size() const { return body_.size() + box_.size(); }
  [[nodiscard]] bool is_shown() const { return !is_hidden_ && open_codes_ == 0; }

  [[nodiscard]] bool is_unseen(const XmlTag& tag) const {
    const std::string_view name = tag.name;
    if (name == "footnote" || name == "endnote") return !choices_.notes.contains(std::string(tag["id"]));
    if (name == "Fallback") return size() != size_before_choice_;  // the same again, for older programs
    if (name == "fld") return tag["type"] == "slidenum";
    return name == "del" || name == "moveFrom" || name == "rPrChange" || name == "pPrChange" || name == "rt";
  }

  void open_in_run(const XmlTag& tag) {
    const std::string_view name = tag.name;
    if (name == "r") is_hidden_ = false;
    if (name == "vanish") is_hidden_ = !is_one_of(tag["val"], "0 false off");
    if (name == "fldChar") step_field(tag["fldCharType"]);
    if (!is_shown()) return;
    in_text_ = name == "t";
    if (name == "tab" || name == "ptab" || name == "sym" || name == "oMath") flow().separate(kSpace);
    if (name == "br" || name == "cr") flow().separate(kLine);
    if (name == "noBreakHyphen") flow().add("-");
    if (name == "footnoteReference") part_.footnotes.emplace(tag["id"]);
    if (name == "endnoteReference") part_.endnotes.emplace(tag["id"]);
  }

  void open_above_run(const XmlTag& tag) {
    const std::string_view name = tag.name;
    if (name == "AlternateContent") size_before_choice_ = size();
    if (name == "txbxContent") ++boxes_;
    if (name == "relIds") diagrams.emplace_back(tag["dm"]);
    if (name == "altChunk") imports.emplace_back(tag["id"]);
    if (name == "sp" && shape_depth_ == 0) shape_depth_ = depth_;
    if (name == "pStyle" && boxes_ == 0) is_title_ = body_.size() == 0 && choices_.title_styles.contains(tag["val"]);
    if (name == "ph") is_title_ = body_.size() == 0 && is_one_of(tag["type"], "title ctrTitle");
    const bool is_furniture = name == "ph" && is_one_of(tag["type"], "sldNum ftr hdr dt");
    if (is_furniture || (name == "cNvPr" && is_one_of(tag["hidden"], "1 true"))) {
      skipped_from_ = std::exchange(shape_depth_, 0);
    }
  }

  /// A field is its code, then what it shows. Either may hold other fields.
  void step_field(std::string_view step) {
    if (step == "begin") {
      fields_.push_back(true);
      ++open_codes_;
    } else if (!fields_.empty()) {
      if (fields_.back()) --open_codes_;
      fields_.back() = false;
      if (step == "end") fields_.pop_back();
    }
  }

  void end_block() {
    if (std::exchange(is_title_, false) && choices_.wants_title && part_.title.empty()) part_.title = body_.take_line();
    body_.add_paragraphs(box_.take());
  }

  const OfficeChoices& choices_;
  OfficePart part_;
  TextFlow body_;
  TextFlow box_;
  int depth_ = 0;
  int skipped_from_ = 0;  // the depth of the element that is left out
  int shape_depth_ = 0;   // of the open shape of a slide
  int boxes_ = 0;
  std::vector<bool> fields_;  // whether each open field is still in its code
  int open_codes_ = 0;
  std::size_t size_before_choice_ = 0;
  bool in_text_ = false;
  bool is_hidden_ = false;
  bool is_title_ = false;
};

}  // namespace

OfficePart read_office_part(const ZipPackage& package, const std::string& path, const OfficeChoices& choices) {
  OfficeText reader(package.name(), choices);
  read_xml(package.member(path), reader);
  OfficePart part = reader.finish();
  if (reader.diagrams.empty() && reader.imports.empty()) return part;

  const Relationships related(package, path);
  for (const std::string& id : reader.imports) part.imports.insert(related.by_id(id));
  TextFlow flow({package.name()});
  flow.add_paragraphs(part.text);
  std::set<std::string> done;
  for (const std::string& id : reader.diagrams) {
    const std::string member = related.by_id(id);
    if (!package.has(member) || !done.insert(member).second) continue;
    const OfficeChoices none;
    OfficeText diagram(package.name(), none);
    read_xml(package.member(member), diagram);
    flow.add_paragraphs(diagram.finish().text);
  }
  part.text = flow.take();
  return part;
}

}  // namespace topicsmith
