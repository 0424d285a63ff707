#include "topicsmith/formats/sheets/excel.h"

#include <algorithm>
#include <charconv>
#include <functional>
#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/sheets/number_format.h"
#include "topicsmith/formats/sheets/sheet_lines.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/text/decoder.h"

namespace topicsmith {
namespace {

bool is_xml_true(std::string_view value) { return value == "1" || value == "true"; }

/// The UTF-16 unit of an escape such as _x000D_, if the text starts with one.
std::optional<std::uint16_t> escaped_unit(std::string_view text) {
  std::uint16_t unit = 0;
  if (text.size() < 7 || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
  return std::from_chars(&text[2], &text[6], unit, 16).ptr == &text[6] ? std::optional(unit) : std::nullopt;
}

/// Undoes those escapes in the text from `start` on. Lines then end as they do in CSV.
void unescape_cell(std::string& text, std::size_t start) {
  if (text.find("_x", start) == std::string::npos && text.find('\r', start) == std::string::npos) return;
  const std::string escaped = text.substr(start);
  text.resize(start);
  for (std::string_view rest = escaped; !rest.empty();) {
    std::string units;
    for (; const auto unit = escaped_unit(rest); rest.remove_prefix(7)) {
      if (*unit != 0) units += {static_cast<char>(*unit & 0xFFU), static_cast<char>(*unit >> 8U)};
    }
    if (!units.empty() && !Decoder("utf-16le").decode("\xFF\xFE" + units, /*last=*/true, text)) text += "\uFFFD";
    if (rest.empty()) break;
    while (rest[0] == '\n' && text.size() > start && text.back() == '\r') text.pop_back();
    text += rest[0];
    rest.remove_prefix(1);
  }
}

/// The texts that cells refer to by number, side by side.
class SharedStrings : public XmlHandler {
 public:
  void open(const XmlTag& tag) override {
    if (tag.name == "rPh") in_reading_aid_ = true;
    in_text_ = tag.name == "t" && !in_reading_aid_;
  }
  void close(std::string_view name) override {
    in_text_ = false;
    if (name == "rPh") in_reading_aid_ = false;
    if (name != "si") return;
    unescape_cell(bytes_, ends_.back());
    ends_.push_back(bytes_.size());
  }
  void text(std::string_view piece) override {
    if (in_text_) bytes_ += piece;
  }

  /// Room that is never written takes no memory, and growing would hold the texts twice.
  void reserve(std::uint64_t bytes) { bytes_.reserve(std::min<std::uint64_t>(bytes, kMaxItemBytes)); }
  [[nodiscard]] std::optional<std::string_view> find(std::string_view number) const {
    const std::optional<std::uint64_t> i = parse_count(trim(number));
    if (!i || *i >= ends_.size() - 1) return std::nullopt;
    return std::string_view(bytes_).substr(ends_[*i], ends_[*i + 1] - ends_[*i]);
  }

 private:
  std::string bytes_;
  std::vector<std::size_t> ends_{0};
  bool in_text_ = false;
  bool in_reading_aid_ = false;  // furigana, which repeats the text
};

/// What all the sheets of a file need.
struct ExcelTables {
  SharedStrings strings;
  std::vector<NumberFormat> formats;  // by style
  bool from_1904 = false;
};

std::vector<NumberFormat> read_number_formats(const Source& styles) {
  constexpr std::size_t kMostStyles = 1 << 17;  // Excel allows half as many
  std::map<std::uint64_t, NumberFormat> by_id;
  std::vector<NumberFormat> formats;
  std::string list;
  for_each_xml_tag(styles, [&](const XmlTag& tag) {
    const std::uint64_t id = parse_count(tag["numFmtId"]).value_or(0);
    if (tag.name == "numFmts" || tag.name == "dxfs" || tag.name.ends_with("Xfs")) list = tag.name;
    if (tag.name == "numFmt" && list == "numFmts") by_id[id] = NumberFormat(tag["formatCode"]);
    if (tag.name != "xf" || list != "cellXfs" || formats.size() == kMostStyles) return;
    if (!by_id.contains(id)) by_id[id] = NumberFormat::built_in(id);
    formats.push_back(by_id[id]);
  });
  return formats;
}

/// The column from 0 and the row from 1 of the likes of AB12.
std::pair<std::size_t, std::uint64_t> cell_address(std::string_view address) {
  std::size_t column = 0;
  for (; !address.empty() && address[0] >= 'A'; address.remove_prefix(1))
    column = std::min(26 * column + (static_cast<std::size_t>(address[0]) & 31U), kMaxSheetColumns + 1);
  return {std::max<std::size_t>(column, 1) - 1, parse_count(address).value_or(0)};
}

/// They are listed after the cells. Searching the bytes for that list is far quicker than parsing up to it.
std::vector<MergedCells> read_merged_cells(ByteStream& sheet, const std::string& name) {
  constexpr std::string_view kName = "mergeCells";
  constexpr std::size_t kOverlap = 64;
  const std::boyer_moore_horspool_searcher searcher(kName.begin(), kName.end());
  std::string list;
  bool found = false;
  while (const auto piece = sheet.next()) {
    if (!found) list.erase(0, list.size() - std::min(list.size(), kOverlap));
    if (list.size() < kMaxItemBytes) list += *piece;
    for (auto at = list.begin(); !found && (at = std::search(at, list.end(), searcher)) != list.end(); ++at) {
      // In a cell's text, no < can stand before it.
      const auto offset = static_cast<std::size_t>(at - list.begin());
      const std::size_t start = list.find_last_of("<> \"", offset);
      found = start != std::string::npos && list[start] == '<';
      if (!found) continue;
      list.erase(0, start);
      break;
    }
  }
  const std::size_t end = list.rfind("mergeCells>");
  if (!found || end == std::string::npos) return {};
  list.resize(end + kName.size() + 1);
  std::vector<MergedCells> merges;
  for_each_xml_tag(memory_source(name, std::move(list)), [&](const XmlTag& tag) {
    const std::vector<std::string_view> corners = split(tag["ref"], ":");
    if (corners.size() != 2) return;
    const auto [column, row] = cell_address(corners[0]);
    if (const std::uint64_t last = cell_address(corners[1]).second; last > row) merges.push_back({row, last, column});
  });
  std::ranges::stable_sort(merges, {}, &MergedCells::first_row);
  return merges;
}

class ExcelSheet : public SheetLines {
 public:
  ExcelSheet(Workbook& book, const Source& xml, std::string place, const ExcelTables& tables,
             std::span<const MergedCells> merges)
      : SheetLines(book, xml, std::move(place)), tables_(tables) {
    for (const MergedCells& cells : merges) merge(cells);
  }

  /// The first filled rows, which give no notes.
  std::vector<CsvLine> start(std::size_t count) {
    is_sample_ = true;
    std::vector<CsvLine> rows;
    while (rows.size() < count) {
      std::optional<CsvLine> row = next_filled();
      if (!row) break;
      rows.push_back(std::move(*row));
    }
    return rows;
  }

 private:
  void open(const XmlTag& tag) override {
    const std::string_view name = tag.name;
    if (name == "c") {
      open_cell(tag);
    } else if (name == "v") {
      in_text_ = has_value_ = true;
      into_ = &value_;
    } else if (name == "t") {
      in_text_ = !in_reading_aid_;
      into_ = &inline_;
    } else if (name == "row") {
      row_ = parse_count(tag["r"]).value_or(row_ + 1);
      is_hidden_ = is_xml_true(tag["hidden"]) && !is_sample_;
      next_column_ = 0;
    } else if (name == "f") {
      has_formula_ = !is_sample_;
    } else if (name == "rPh") {
      in_reading_aid_ = true;
    }
  }

  void open_cell(const XmlTag& tag) {
    const std::string_view address = tag["r"];
    column_ = address.empty() ? next_column_ : cell_address(address).first;
    next_column_ = column_ + 1;
    type_ = tag["t"];
    style_ = parse_count(tag["s"]).value_or(0);
    value_.clear();
    inline_.clear();
    has_formula_ = has_value_ = false;
  }

  void text(std::string_view piece) override {
    if (in_text_) append(*into_, piece);
  }

  void close(std::string_view name) override {
    in_text_ = false;
    if (name == "c") {
      close_cell();
    } else if (name == "row") {
      end_row(row_, is_hidden_);
    } else if (name == "rPh") {
      in_reading_aid_ = false;
    }
  }

  void close_cell() {
    const std::string_view type = type_;
    if (!inline_.empty() || type == "str" || type == "inlineStr" || type == "e") {
      std::string& text = inline_.empty() ? value_ : inline_;
      unescape_cell(text, 0);
      put(column_, text);
      if (has_formula_ && !has_value_ && text.empty()) ++unsaved_formulas_;
    } else if (value_.empty()) {
      if (has_formula_) ++unsaved_formulas_;
    } else if (type == "s") {
      const std::optional<std::string_view> shared = tables_.strings.find(value_);
      if (!shared) refuse_damaged(place_, "a cell refers to a text that is missing");
      put(column_, *shared);
    } else if (type == "b") {
      const char* truth = is_xml_true(trim(value_)) ? "TRUE" : "FALSE";
      put(column_, truth, {0, CellKind::kBoolean, truth});
    } else if (type == "d") {
      put(column_, plain_moment(value_), exact_moment(value_));
    } else {
      const NumberFormat& format = style_ < tables_.formats.size() ? tables_.formats[style_] : general_;
      put(column_, format.show(trim(value_), tables_.from_1904, book_.numbers),
          book_.numbers == SheetNumbers::kShown ? format.exact(trim(value_), tables_.from_1904) : OriginalCell());
    }
  }

  const ExcelTables& tables_;
  NumberFormat general_;
  bool is_sample_ = false;
  std::uint64_t row_ = 0;
  bool is_hidden_ = false;
  std::size_t column_ = 0;
  std::size_t next_column_ = 0;
  std::string type_;
  std::uint64_t style_ = 0;
  std::string value_;
  std::string inline_;
  std::string* into_ = &value_;
  bool in_text_ = false;
  bool in_reading_aid_ = false;
  bool has_formula_ = false;
  bool has_value_ = false;
};

class ExcelBook : public Workbook {
 public:
  ExcelBook(ZipPackage package, const Source& file, Reading& reading, SheetNumbers its_numbers)
      : Workbook(file, reading, its_numbers), package_(std::move(package)) {}

 private:
  std::vector<Sheet> list_sheets(bool with_starts) override {
    std::string main = Relationships(package_, "").by_type("officeDocument");
    if (main.empty()) main = "xl/workbook.xml";
    if (main.ends_with(".bin"))
      throw UnreadableFile({name_}, "in a binary format", "it is a binary workbook (.xlsb). Save it as .xlsx");
    const Relationships related(package_, main);
    std::vector<Sheet> sheets;
    for_each_xml_tag(package_.member(main), [&](const XmlTag& tag) {
      if (tag.name == "workbookPr" && is_xml_true(tag["date1904"])) tables_.from_1904 = true;
      if (tag.name != "sheet") return;
      std::string path = related.by_id(tag.prefixed("id"));
      if (path.empty() || path.find("chartsheets/") != std::string::npos) return;
      sheets.push_back({std::string(tag["name"]), tag["state"] == "hidden" || tag["state"] == "veryHidden"});
      paths_.push_back(std::move(path));
    });
    if (const std::string path = related.by_type("styles"); package_.has(path))
      tables_.formats = read_number_formats(package_.member(path));
    if (const std::string path = related.by_type("sharedStrings"); package_.has(path) && !sheets.empty())
      read_strings(package_.member(path));
    for (std::size_t i = 0; i < sheets.size() && with_starts && sheets.size() > 1; ++i) {
      if (sheets[i].is_hidden) continue;
      sheets[i].start = ExcelSheet(*this, package_.member(paths_[i]), name_, tables_, {}).start(kStartRows);
    }
    return sheets;
  }

  /// Meanwhile it finds the merged cells of the first sheet, which is the usual one.
  void read_strings(const Source& xml) {
    tables_.strings.reserve(xml.size.value_or(0));
    XmlReader strings(xml, tables_.strings);
    const auto first = package_.member(paths_.front()).open();
    parallel_for(aside.context, {0, 2}, 1, [&](Range task) {
      if (task.begin == 1) first_merges_ = read_merged_cells(*first, name_);
      while (task.begin == 0 && strings.read_some()) {
      }
    });
  }

  std::unique_ptr<TableLines> open_sheet(std::size_t sheet, std::string place) override {
    const Source xml = package_.member(paths_[sheet]);
    const auto merges = sheet == 0 && first_merges_ ? *first_merges_ : read_merged_cells(*xml.open(), name_);
    return std::make_unique<ExcelSheet>(*this, with_progress(xml), std::move(place), tables_, merges);
  }

  ZipPackage package_;
  ExcelTables tables_;
  std::vector<std::string> paths_;  // by sheet
  std::optional<std::vector<MergedCells>> first_merges_;
};

}  // namespace

std::unique_ptr<Workbook> read_excel(const ZipPackage& package, const Source& file, Reading& reading,
                                     SheetNumbers numbers) {
  return std::make_unique<ExcelBook>(package, file, reading, numbers);
}

}  // namespace topicsmith
