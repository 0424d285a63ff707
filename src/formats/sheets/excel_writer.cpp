#include "topicsmith/formats/sheets/excel_writer.h"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdio>
#include <map>
#include <mutex>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/plain_locale.h"
#include "topicsmith/corpus/ordered_sweep.h"
#include "topicsmith/formats/sheets/sheet_lines.h"
#include "topicsmith/formats/streams/zip_package.h"

namespace topicsmith {
namespace {

constexpr std::size_t kExcelRows = 1'048'575;  // under the header
constexpr std::size_t kExcelCellLength = 32'767;
constexpr std::size_t kExcelEscapeLength = 7;  // _x000D_

/// What stands for the first character, if the library would spoil it: one that XML lacks, or a seeming escape.
std::string_view excel_escape(std::string_view text) {
  const auto is_hex = [](char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0; };
  if (text[0] == '\0') return "_x0000_";
  if (text.starts_with("\xEF\xBF\xBE")) return "_xFFFE_";
  if (text.starts_with("\xEF\xBF\xBF")) return "_xFFFF_";
  const bool seems_one = text.size() >= kExcelEscapeLength && text.starts_with("_x") && text[6] == '_' &&
                         std::ranges::all_of(text.substr(2, 4), is_hex);
  return seems_one ? "_x005F_" : "";
}

/// The text in as many cells as it needs. Excel counts UTF-16 units, and the library counts our escapes in full.
std::vector<std::string> excel_pieces(std::string_view text) {
  std::vector<std::string> pieces(1);
  for (std::size_t length = 0; !text.empty();) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t bytes = std::clamp<std::size_t>(std::countl_one(lead), 1, std::min<std::size_t>(4, text.size()));
    const std::string_view escape = lead == '_' || lead == 0 || lead == 0xEF ? excel_escape(text) : "";
    const std::size_t units = std::max(escape.size(), 1 + bytes / 4);
    if (length + units > kExcelCellLength) {
      pieces.emplace_back();
      length = 0;
    }
    length += units;
    pieces.back() += escape.empty() ? text.substr(0, bytes) : escape;
    text.remove_prefix(bytes);
  }
  return pieces;
}

/// For a cell that came with none.
std::string usual_excel_format(const TableCell& cell) {
  const std::string& text = cell.text;
  if (cell.kind == CellKind::kTime) {
    if (text.find(':') == 2 && text < "24") return "hh:mm:ss";
    if (text.find('-', 1) == std::string::npos) return "[h]:mm:ss";
    return text.size() == 10 ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss";
  }
  if (text.find_first_of("eE") != std::string::npos) return "";
  const std::size_t point = text.find('.');
  if (point == std::string::npos) return text.size() > 10 ? "0" : "";  // or it would show as 1.2E+11
  return text.ends_with('0') ? "0." + std::string(text.size() - point - 1, '0') : "";
}

/// A cell as the library takes it.
struct ExcelCell {
  std::size_t column = 0;
  CellKind kind = CellKind::kText;  // or a number, or a truth value
  double number = 0;
  std::string text;  // of a number, its format
};

/// A table's columns on a sheet. Those in which long texts go on come after all the others.
class SheetPlan {
 public:
  SheetPlan(const TypedTable& table, const Context& context)
      : facts_(survey_columns(table, context)), names_(table.columns) {
    const std::vector<std::size_t> pieces = count_pieces(table, context);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      more_at_.push_back(names_.size());
      for (std::size_t piece = 2; piece <= pieces[i]; ++piece)
        names_.push_back(fmt::format("{} ({})", table.columns[i], piece));
    }
    if (names_.size() > kMaxSheetColumns) {
      throw Error(fmt::format("the table needs {}, and Excel has 16,384. Write it as .csv or .jsonl",
                              count_of(names_.size(), "column")));
    }
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::span<const ColumnFacts> facts() const { return facts_; }
  [[nodiscard]] std::size_t long_cells() const { return long_cells_; }

  [[nodiscard]] double width(std::size_t column, std::size_t rows) const {
    constexpr double kWidest = 60;
    if (column >= facts_.size()) return kWidest;
    const ColumnFacts& own = facts_[column];
    // A few long cells do not widen a column of short ones. The header needs room for the filter's button.
    const double cells = std::min(static_cast<double>(own.longest), 20 + 3 * ratio(own.bytes, rows)) + 3;
    const double header = std::min(1.1 * static_cast<double>(characters_in(names_[column])) + 4, kWidest / 2);
    return std::min(std::max({cells, header, 10.0}), kWidest);
  }

  [[nodiscard]] std::vector<ExcelCell> convert(std::span<TableCell> row) const {
    std::vector<ExcelCell> cells;
    for (std::size_t i = 0; i < row.size(); ++i) {
      TableCell& cell = row[i];
      if (cell.text.empty()) continue;
      facts_[i].settle_for_sheet(cell);
      if (cell.kind == CellKind::kBoolean) {
        cells.push_back({i, CellKind::kBoolean, ascii_lower(cell.text) == "true" ? 1.0 : 0.0});
      } else if (const std::optional<double> number = number_of(cell)) {
        cells.push_back({i, CellKind::kNumber, *number, cell.format.empty() ? usual_excel_format(cell) : cell.format});
      } else {
        std::vector<std::string> pieces = excel_pieces(cell.text);
        for (std::size_t p = 0; p < pieces.size(); ++p)
          cells.push_back({p == 0 ? i : more_at_[i] + p - 1, CellKind::kText, 0, std::move(pieces[p])});
      }
    }
    return cells;
  }

 private:
  static std::optional<double> number_of(const TableCell& cell) {
    if (cell.kind == CellKind::kCode) return parse_number(cell.digits);
    if (cell.kind == CellKind::kTime) {
      // Excel counts a 29 February 1900, which never was.
      const std::optional<double> days = days_of_time(cell.text);
      return days && cell.text.starts_with("1900-") && *days < 61 ? *days - 1 : days;
    }
    // Excel would round a longer whole number, unless it came from there.
    const bool is_long = trim(cell.text, "-").size() > 15 && cell.text.find_first_of(".eE") == std::string::npos;
    return cell.kind == CellKind::kNumber && (!is_long || !cell.format.empty()) ? parse_number(cell.text)
                                                                                : std::nullopt;
  }

  std::vector<std::size_t> count_pieces(const TypedTable& table, const Context& context) {
    constexpr std::size_t kSurelyShort = kExcelCellLength / kExcelEscapeLength;
    std::vector<std::size_t> most(facts_.size(), 1);
    if (std::ranges::max(facts_, {}, &ColumnFacts::longest).longest <= kSurelyShort) return most;
    std::mutex counting;
    parallel_for(context, {0, table.rows}, table.grain, [&](Range rows) {
      table.read(rows, [&](std::span<const TableCell> cells) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
          const std::size_t pieces = cells[i].text.size() > kSurelyShort ? excel_pieces(cells[i].text).size() : 1;
          if (pieces == 1) continue;
          const std::scoped_lock lock(counting);
          most[i] = std::max(most[i], pieces);
          ++long_cells_;
        }
      });
    });
    return most;
  }

  std::vector<ColumnFacts> facts_;
  std::vector<std::string> names_;
  std::vector<std::size_t> more_at_;  // by column of the table: where its texts go on
  std::size_t long_cells_ = 0;
};

/// The library prints numbers with printf, hence PlainLocale.
class ExcelWriter {
 public:
  ExcelWriter(const std::filesystem::path& path, bool is_huge)
      : path_(path), folder_(std::filesystem::absolute(path).parent_path()) {
    lxw_workbook_options options{
        .constant_memory = LXW_TRUE, .tmpdir = folder_.data(), .use_zip64 = static_cast<std::uint8_t>(is_huge)};
    book_ = workbook_new_opt(path_.c_str(), &options);
    if (book_ == nullptr) throw std::bad_alloc();
    lxw_doc_properties properties{.created = 946'684'800};  // any fixed time, so that equal tables give equal files
    workbook_set_properties(book_, &properties);
    header_ = workbook_add_format(book_);
    format_set_bold(header_);
    format_set_bg_color(header_, 0xE8EEF4);
  }
  ExcelWriter(const ExcelWriter&) = delete;
  ExcelWriter& operator=(const ExcelWriter&) = delete;
  ~ExcelWriter() {
    if (book_ == nullptr) return;
    for (const lxw_worksheet* sheet : sheets_) (void)std::fclose(sheet->optimize_tmpfile);  // the library would not
    lxw_workbook_free(book_);
  }

  void add_sheet(const std::string& name, const SheetToWrite& source, const SheetPlan& plan, Range rows,
                 const Context& context) {
    lxw_worksheet* sheet = start_sheet(name, source, plan, rows.size());
    using Rows = std::vector<std::vector<ExcelCell>>;
    lxw_row_t written = 0;
    for_pieces_in_order<Rows>(
        rows, source.table.grain,
        [&](std::size_t row) { context.report("Writing the workbook", ratio(row, source.table.rows)); },
        [&](Range piece, Rows& batch) {
          batch.clear();
          source.table.read(piece, [&](std::span<TableCell> row) { batch.push_back(plan.convert(row)); });
        },
        [&](const Rows& batch) {
          const PlainLocale plain;
          for (const std::vector<ExcelCell>& row : batch) {
            ++written;
            for (const ExcelCell& cell : row) write(sheet, written, cell, source.wraps);
          }
        });
  }

  // The library does not notice when its scratch files cannot be written.
  void finish(const Context& context) {
    std::vector<std::uint64_t> sizes;
    for (const lxw_worksheet* sheet : sheets_) {
      if (std::fflush(sheet->optimize_tmpfile) != 0 || std::ferror(sheet->optimize_tmpfile) != 0) refuse();
      sizes.push_back(std::ftell(sheet->optimize_tmpfile));
    }
    context.report("Packing the workbook", std::nullopt);
    {
      const PlainLocale plain;
      check(workbook_close(std::exchange(book_, nullptr)));
    }
    Reading reading;
    const ZipPackage package(file_source(path_, context), reading);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (package.member(fmt::format("xl/worksheets/sheet{}.xml", i + 1)).size <= sizes[i]) refuse();
    }
  }

 private:
  lxw_worksheet* start_sheet(const std::string& name, const SheetToWrite& source, const SheetPlan& plan,
                             std::size_t rows) {
    const PlainLocale plain;
    lxw_worksheet* sheet = workbook_add_worksheet(book_, name.c_str());
    if (sheet == nullptr) refuse();
    sheets_.push_back(sheet);
    if (!source.wraps) worksheet_set_default_row(sheet, 16, LXW_FALSE);  // or a text of many lines fills the screen
    const auto columns = static_cast<lxw_col_t>(plan.names().size());
    for (lxw_col_t i = 0; i < columns; ++i) {
      check(worksheet_set_column(sheet, i, i, plan.width(i, source.table.rows), nullptr));
      check(worksheet_write_string(sheet, 0, i, excel_pieces(plan.names()[i]).front().c_str(), header_));
    }
    worksheet_freeze_panes(sheet, 1, 0);
    check(worksheet_autofilter(sheet, 0, 0, static_cast<lxw_row_t>(rows), static_cast<lxw_col_t>(columns - 1)));
    return sheet;
  }

  void write(lxw_worksheet* sheet, lxw_row_t row, const ExcelCell& cell, bool wraps) {
    const auto column = static_cast<lxw_col_t>(cell.column);
    lxw_format* format = format_of(cell.kind == CellKind::kNumber ? cell.text : "", wraps);
    if (cell.kind == CellKind::kText) {
      check(worksheet_write_string(sheet, row, column, cell.text.c_str(), format));
    } else if (cell.kind == CellKind::kNumber) {
      check(worksheet_write_number(sheet, row, column, cell.number, format));
    } else {
      check(worksheet_write_boolean(sheet, row, column, static_cast<int>(cell.number), format));
    }
  }

  lxw_format* format_of(const std::string& code, bool wraps) {
    constexpr std::size_t kMostFormats = 200;  // Excel's limit
    std::pair key(code, wraps);
    if (const auto known = formats_.find(key); known != formats_.end()) return known->second;
    if (formats_.size() == kMostFormats) return nullptr;
    lxw_format* format = workbook_add_format(book_);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    if (wraps) format_set_text_wrap(format);
    if (code.starts_with(kBuiltInFormat)) {
      format_set_num_format_index(format, static_cast<std::uint8_t>(parse_count(code.substr(1)).value_or(0)));
    } else if (!code.empty() && code.size() < LXW_FORMAT_FIELD_LEN) {
      format_set_num_format(format, code.c_str());
    }
    return formats_[std::move(key)] = format;
  }

  [[noreturn]] void refuse() const {
    throw Error(fmt::format("cannot write the workbook in {}. Is the disk full?", folder_));
  }
  void check(lxw_error error) const {
    if (error != LXW_NO_ERROR)
      throw Error(fmt::format("cannot write the workbook in {}: {}", folder_, lxw_strerror(error)));
  }

  std::string path_;
  std::string folder_;
  lxw_workbook* book_ = nullptr;
  lxw_format* header_ = nullptr;
  std::vector<lxw_worksheet*> sheets_;
  std::map<std::pair<std::string, bool>, lxw_format*> formats_;
};

}  // namespace

std::vector<std::string> write_excel(std::span<const SheetToWrite> sheets, const std::filesystem::path& path,
                                     const Context& context) {
  std::vector<SheetPlan> plans;
  double most_bytes = 0;  // of the XML, in which & takes five
  for (const SheetToWrite& sheet : sheets) {
    for (const ColumnFacts& column : plans.emplace_back(sheet.table, context).facts())
      most_bytes += 5 * column.bytes + 80 * static_cast<double>(sheet.table.rows);
  }
  ExcelWriter writer(path, most_bytes > 4e9);
  const auto add_part = [&](std::size_t i, std::size_t first) {
    const std::string number = first == 0 ? "" : fmt::format(" {}", 1 + first / kExcelRows);
    const Range rows{first, std::min(first + kExcelRows, sheets[i].table.rows)};
    writer.add_sheet(sheets[i].name + number, sheets[i], plans[i], rows, context);
  };
  for (std::size_t i = 0; i < sheets.size(); ++i) add_part(i, 0);

  std::vector<std::string> notes;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const TypedTable& table = sheets[i].table;
    for (std::size_t first = kExcelRows; first < table.rows; first += kExcelRows) add_part(i, first);
    if (table.rows > kExcelRows) {
      notes.push_back(fmt::format("a sheet holds 1,048,575 rows, so the last {} go on from the sheet '{} 2'",
                                  count_of(table.rows - kExcelRows, "row"), sheets[i].name));
    }
    if (plans[i].long_cells() > 0) {
      notes.push_back(
          fmt::format("a cell holds 32,767 characters, so the rest of {} is in the last columns, from {} on",
                      count_of(plans[i].long_cells(), "longer text"), quote(plans[i].names()[table.columns.size()])));
    }
  }
  writer.finish(context);
  return notes;
}

}  // namespace topicsmith
