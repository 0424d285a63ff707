#include "topicsmith/formats/sheets/open_sheet.h"

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/sheets/number_format.h"
#include "topicsmith/formats/sheets/sheet_lines.h"

namespace topicsmith {
namespace {

std::uint64_t repeats_of(std::string_view count) {
  constexpr std::uint64_t kBeyondAnyLimit = std::uint64_t{1} << 32;
  return std::clamp<std::uint64_t>(parse_count(count).value_or(1), 1, kBeyondAnyLimit);
}

std::string significant_digits(std::string_view text) {
  std::string digits;
  for (const char c : text) {
    if (c >= (digits.empty() ? '1' : '0') && c <= '9') digits += c;
  }
  return digits;
}

/// The file has the number's text too, in its writer's notation. That tells how many digits are shown.
std::string number_as_shown(double value, bool is_percent, std::string_view shown, SheetNumbers numbers) {
  const std::string digits = significant_digits(shown);
  std::string general = general_number(value);
  const bool is_masked = shown.find_first_not_of("0123456789-") == std::string_view::npos;
  if (is_masked && !shown.empty() && digits == general) return std::string(shown);  // 00123 or 12-345
  if (numbers == SheetNumbers::kExact) return general;
  const double scaled = is_percent ? 100 * value : value;
  const std::string_view sign = is_percent ? "%" : "";
  for (int decimals = 0; decimals <= 15 && !digits.empty(); ++decimals) {
    std::string text = rounded_number(scaled, decimals);
    if (significant_digits(text) == digits) return text.append(sign);
  }
  return general_number(scaled).append(sign);
}

/// The seconds of the likes of PT10H10M10.5S.
double duration_seconds(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  double seconds = 0;
  for (const auto& [unit, length] : {std::pair('D', 86'400), {'H', 3600}, {'M', 60}, {'S', 1}}) {
    const std::size_t end = text.rfind(unit);
    if (end == std::string_view::npos || end == 0) continue;
    const std::size_t start = text.find_last_not_of("0123456789.", end - 1) + 1;
    seconds += length * std::min(parse_number(text.substr(start, end - start)).value_or(0), 1e15);
  }
  return sign * seconds;
}

struct OpenSheetStart {
  std::string name;
  bool is_hidden = false;
  std::vector<CsvLine> rows;
};

class OpenSheet : public SheetLines {
 public:
  OpenSheet(Workbook& book, const Source& xml, std::string place, std::optional<std::size_t> wanted)
      : SheetLines(book, xml, std::move(place)), wanted_(wanted) {}

  /// With none wanted: the first rows of every sheet, in one pass.
  std::vector<OpenSheetStart> survey(std::size_t rows) {
    most_rows_ = rows;
    read_to_end();
    return std::move(sheets_);
  }

 private:
  [[nodiscard]] bool is_reading() const {
    return in_table_ && (wanted_ ? sheets_.size() == *wanted_ + 1 : waiting_rows() < most_rows_);
  }

  void open(const XmlTag& tag) override {
    const std::string_view name = tag.name;
    if (skipped_depth_ > 0) {
      ++skipped_depth_;
    } else if (in_cell_) {
      open_in_cell(tag);
    } else if (name == "table-cell" || name == "covered-table-cell") {
      open_cell(tag);
    } else if (name == "table-row") {
      row_repeats_ = repeats_of(tag["number-rows-repeated"]);
      is_hidden_ = tag["visibility"] == "collapse" || tag["visibility"] == "filter";
      column_ = 0;
      if (!is_reading()) skipped_depth_ = 1;
    } else if (name == "table") {
      sheets_.push_back({std::string(tag["name"]), hidden_styles_.contains(std::string(tag["style-name"]))});
      in_table_ = true;
      row_ = 1;
    } else if (name == "style") {
      style_ = tag["name"];
    } else if (name == "table-properties" && tag["display"] == "false") {
      hidden_styles_.insert(style_);
    } else if (name == "shapes" || name == "tracked-changes" || name == "dde-links") {
      skipped_depth_ = 1;
    }
  }

  void open_cell(const XmlTag& tag) {
    cell_repeats_ = repeats_of(tag["number-columns-repeated"]);
    if (tag.name != "table-cell") {  // whatever lies under a merged cell does not show
      column_ += cell_repeats_;
      skipped_depth_ = 1;
      return;
    }
    in_cell_ = true;
    type_ = tag["value-type"];
    value_ =
        tag[type_ == "date" || type_ == "time" || type_ == "boolean" || type_ == "string" ? type_ + "-value" : "value"];
    has_formula_ = !tag["formula"].empty();
    shown_.clear();
    paragraphs_ = 0;
    if (const std::uint64_t rows = repeats_of(tag["number-rows-spanned"]); rows > 1)
      merge({row_, row_ + rows - 1, column_});
  }

  void open_in_cell(const XmlTag& tag) {
    const std::string_view name = tag.name;
    if (name == "p" || name == "h") {
      if (paragraphs_++ > 0) append(shown_, "\n");
      in_paragraph_ = true;
    } else if (!in_paragraph_ || name == "annotation" || name == "ruby-text") {
      skipped_depth_ = 1;  // comments and drawings
    } else if (name == "s") {
      append(shown_, std::string(std::min<std::uint64_t>(repeats_of(tag["c"]), 100), ' '));
    } else if (name == "tab" || name == "line-break") {
      append(shown_, name == "tab" ? "\t" : "\n");
    }
  }

  void text(std::string_view piece) override {
    if (in_paragraph_ && skipped_depth_ == 0) append(shown_, piece);
  }

  void close(std::string_view name) override {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else if (name == "p" || name == "h") {
      in_paragraph_ = false;
    } else if (in_cell_) {
      if (name != "table-cell") return;
      in_cell_ = in_paragraph_ = false;
      const std::string text = cell_text();
      put(column_, text, exact_cell(text), cell_repeats_);
      column_ += cell_repeats_;
    } else if (name == "table-row") {
      end_row(row_, is_hidden_, row_repeats_);
      row_ += row_repeats_;
    } else if (name == "table" && in_table_) {
      in_table_ = false;
      if (!wanted_) sheets_.back().rows = take_rows();
    }
  }

  std::string cell_text() {
    if (has_formula_ && value_.empty() && paragraphs_ == 0 && type_.empty()) ++unsaved_formulas_;
    if (value_.empty() || (type_ == "string" && paragraphs_ > 0)) return shown_;
    if (type_ == "date") {
      const bool hides_time = !shown_.empty() && shown_.find(':') == std::string::npos;
      return plain_moment(hides_time ? value_.substr(0, value_.find('T')) : value_);
    }
    if (type_ == "time") return clock_time(duration_seconds(value_));
    if (type_ == "boolean") return value_ == "true" ? "TRUE" : "FALSE";
    const std::optional<double> number = type_ == "string" ? std::nullopt : parse_number(value_);
    if (!number) return value_;
    const bool is_error = shown_.starts_with("Err:") || (shown_.starts_with('#') && !shown_.ends_with('#'));
    return is_error ? shown_ : number_as_shown(*number, type_ == "percentage", shown_, book_.numbers);
  }

  [[nodiscard]] OriginalCell exact_cell(const std::string& text) const {
    if (value_.empty() || type_ == "string" || text.starts_with('#') || text.starts_with("Err:")) return {};
    if (type_ == "date") return exact_moment(value_);
    if (type_ == "time") return exact_duration(duration_seconds(value_));
    if (type_ == "boolean") return {0, CellKind::kBoolean, text};
    const std::optional<double> number = parse_number(value_);
    if (!number) return {};
    OriginalCell cell = exact_number(*number);
    if (text.size() > cell.text.size() && parse_count(text))
      return {0, CellKind::kCode, cell.text, std::string(text.size(), '0')};
    if (type_ == "percentage") cell.format = text.find('.') == std::string::npos ? "0%" : "0.00%";
    return cell;
  }

  std::optional<std::size_t> wanted_;
  std::size_t most_rows_ = 0;
  std::vector<OpenSheetStart> sheets_;  // so far
  std::string style_;
  std::set<std::string> hidden_styles_;
  int skipped_depth_ = 0;  // within an element that does not matter
  bool in_table_ = false;

  std::uint64_t row_ = 1;
  std::uint64_t row_repeats_ = 1;
  bool is_hidden_ = false;

  bool in_cell_ = false;
  bool in_paragraph_ = false;
  bool has_formula_ = false;
  std::size_t column_ = 0;
  std::uint64_t cell_repeats_ = 1;
  std::size_t paragraphs_ = 0;
  std::string type_;
  std::string value_;
  std::string shown_;
};

class OpenBook : public Workbook {
 public:
  OpenBook(Source content, const Source& file, Reading& reading, SheetNumbers its_numbers)
      : Workbook(file, reading, its_numbers), content_(std::move(content)) {}

 private:
  std::vector<Sheet> list_sheets(bool with_starts) override {
    std::vector<Sheet> sheets;
    for (OpenSheetStart& sheet : OpenSheet(*this, content_, name_, std::nullopt).survey(with_starts ? kStartRows : 0))
      sheets.push_back({std::move(sheet.name), sheet.is_hidden, std::move(sheet.rows)});
    return sheets;
  }

  std::unique_ptr<TableLines> open_sheet(std::size_t sheet, std::string place) override {
    return std::make_unique<OpenSheet>(*this, with_progress(content_), std::move(place), sheet);
  }

  Source content_;
};

}  // namespace

std::unique_ptr<Workbook> read_open_sheets(const Source& content, const Source& file, Reading& reading,
                                           SheetNumbers numbers) {
  return std::make_unique<OpenBook>(content, file, reading, numbers);
}

}  // namespace topicsmith
