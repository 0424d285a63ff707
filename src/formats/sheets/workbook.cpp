#include "topicsmith/formats/sheets/workbook.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/sheets/excel.h"
#include "topicsmith/formats/sheets/open_sheet.h"
#include "topicsmith/formats/sheets/read_ahead.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/package_parts.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/table_header.h"

namespace topicsmith {
namespace {

bool is_flat_open_sheet(std::string_view start) {
  return start.starts_with("<?xml") &&
         start.find(R"(office:mimetype="application/vnd.oasis.opendocument.spreadsheet)") != std::string_view::npos;
}

double text_bytes(std::span<const CsvLine> rows) {
  std::size_t bytes = 0;
  for (const CsvLine& row : rows) {
    for (const std::string& cell : row.cells) bytes += cell.size();
  }
  return static_cast<double>(bytes);
}

class ScaledCount : public ByteStream {
 public:
  ScaledCount(std::unique_ptr<ByteStream> bytes, double scale, std::uint64_t& count)
      : bytes_(std::move(bytes)), scale_(scale), count_(count) {}

  std::optional<std::string_view> next() override {
    const auto piece = bytes_->next();
    if (piece) count_ += static_cast<std::uint64_t>(scale_ * static_cast<double>(piece->size()));
    return piece;
  }

 private:
  std::unique_ptr<ByteStream> bytes_;
  double scale_;
  std::uint64_t& count_;
};

}  // namespace

Workbook::Workbook(const Source& file, Reading& reading, SheetNumbers its_numbers)
    : aside{.context = reading.context},
      numbers(its_numbers),
      name_(file.name),
      reading_(reading),
      size_(file.size.value_or(0)),
      allowance_(static_cast<double>(kMaxItemBytes + kMaxPackingRatio * size_)) {}

void Workbook::spend(double bytes) {
  allowance_ -= bytes;
  if (allowance_ >= 0) return;
  throw UnreadableFile({name_}, "too large",
                       "its cells expand to over 256 MB and a hundred times its size, which is past the limit. Delete "
                       "the rows and columns that only repeat");
}

Source Workbook::with_progress(Source xml) {
  const double scale = ratio(size_, xml.size.value_or(0));
  xml.open = [this, scale, open = xml.open] { return std::make_unique<ScaledCount>(open(), scale, aside.bytes); };
  return xml;
}

std::vector<std::size_t> Workbook::choose_sheets() {
  const std::optional<std::string>& given = reading_.options.sheet;
  const std::optional<std::string>& asked = given ? given : reading_.options.usual.sheet;
  reads_every_sheet_ = asked == kEverySheet;
  sheets_ = list_sheets(/*with_starts=*/!given && !reads_every_sheet_);
  if (asked && !reads_every_sheet_) {
    if (const auto found = find_sheet(*asked)) return {*found};
    if (given) refuse_sheet(*given);
  }
  std::vector<std::size_t> visible;
  for (std::size_t i = 0; i < sheets_.size(); ++i) {
    if (!sheets_[i].is_hidden) visible.push_back(i);
  }
  if (visible.empty()) throw InputError({name_}, "it has no visible sheet of cells");
  if (reads_every_sheet_ || visible.size() == 1) return visible;

  const std::size_t chosen = likeliest(visible);
  std::vector<std::string> others;
  for (const std::size_t i : visible) {
    if (i != chosen && !sheets_[i].start.empty()) others.push_back(quote(sheets_[i].name));
  }
  if (!others.empty()) {
    reading_.note(fmt::format("{}: the sheet {} is read, and not {}. ‹sheet› names another, or * for all", name_,
                              quote(sheets_[chosen].name), join(others)));
  }
  return {chosen};
}

std::vector<std::string> Workbook::visible_sheets() const {
  std::vector<std::string> names;
  for (const Sheet& sheet : sheets_) {
    if (!sheet.is_hidden) names.push_back(sheet.name);
  }
  return names;
}

std::optional<std::size_t> Workbook::find_sheet(const std::string& name) const {
  for (std::size_t i = 0; i < sheets_.size(); ++i) {
    if (field_key(sheets_[i].name) == field_key(name)) return i;
  }
  // Numbers count the tabs that a person sees.
  std::uint64_t left = parse_count(name).value_or(0);
  for (std::size_t i = 0; i < sheets_.size() && left > 0; ++i) {
    if (!sheets_[i].is_hidden && --left == 0) return i;
  }
  return std::nullopt;
}

void Workbook::refuse_sheet(const std::string& name) const {
  std::vector<std::string> names;
  for (const Sheet& sheet : sheets_) names.push_back(quote(sheet.name));
  throw UsageError(
      fmt::format("{} has no sheet {} that ‹sheet› names. Its sheets are {}", name_, quote(name), join(names)));
}

std::size_t Workbook::likeliest(std::span<const std::size_t> sheets) const {
  const InputOptions& options = reading_.options;
  const std::optional<std::string>& code = options.transactions.columns.code;
  const auto is_wanted = [&](const std::string& cell) {
    return code ? field_key(cell) == field_key(*code) : names_prose(cell, options);
  };
  std::vector<std::size_t> fitting;
  std::ranges::copy_if(sheets, std::back_inserter(fitting), [&](std::size_t sheet) {
    const std::vector<CsvLine>& rows = sheets_[sheet].start;
    return rows.size() > 1 && std::ranges::any_of(rows[find_header(rows, options)].cells, is_wanted);
  });
  if (!fitting.empty()) sheets = fitting;
  const auto bytes = [&](std::size_t sheet) { return text_bytes(sheets_[sheet].start); };
  const double most = bytes(std::ranges::max(sheets, {}, bytes));
  return *std::ranges::find_if(sheets, [&](std::size_t sheet) { return 4 * bytes(sheet) >= most; });
}

std::unique_ptr<TableLines> Workbook::open(std::size_t sheet) {
  std::string place = sheets_.size() == 1 ? name_ : name_ + ", sheet " + quote(sheets_[sheet].name);
  return read_ahead(open_sheet(sheet, std::move(place)), aside, reading_);
}

bool is_workbook(const Source& file, std::string_view start) {
  if (!start.starts_with("PK\3\4") && !start.starts_with("\xD0\xCF\x11\xE0")) return is_flat_open_sheet(start);
  if (is_one_of(file.extension(), kWorkbookExtensions)) return true;
  const PackageKind kind = package_kind(file, start);
  return kind == PackageKind::kExcel || kind == PackageKind::kOpenSheet;
}

std::unique_ptr<Workbook> open_workbook(const Source& file, Reading& reading, SheetNumbers numbers) {
  Reading uncounted{.context = reading.context};
  ByteReader bytes(file, uncounted);
  const std::string_view start = bytes.peek();
  if (!is_workbook(file, start)) return nullptr;
  if (is_flat_open_sheet(start)) return read_open_sheets(seekable(file, reading), file, reading, numbers);
  const ZipPackage package(file, reading);
  if (package.has("content.xml")) return read_open_sheets(open_document_content(package), file, reading, numbers);
  return read_excel(package, file, reading, numbers);
}

}  // namespace topicsmith
