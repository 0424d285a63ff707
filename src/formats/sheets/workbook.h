#pragma once

#include <memory>
#include <string>
#include <vector>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/table_lines.h"

namespace topicsmith {

inline constexpr std::string_view kWorkbookExtensions = "xlsx xlsm xltx ods ots fods";
/// For the option `sheet`. No sheet may have it in its name.
inline constexpr std::string_view kEverySheet = "*";

/// A file of sheets. It must outlive the tables that it opens.
class Workbook {
 public:
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;
  virtual ~Workbook() = default;

  /// Those that the options name, or else the usual ones if it has them. By default, the first visible one that has the
  /// columns they ask for, or else the first that is not slight beside another, as a page of notes is.
  std::vector<std::size_t> choose_sheets();
  [[nodiscard]] bool reads_every_sheet() const { return reads_every_sheet_; }
  [[nodiscard]] const std::string& sheet_name(std::size_t sheet) const { return sheets_[sheet].name; }
  /// Their names, once sheets are chosen.
  [[nodiscard]] std::vector<std::string> visible_sheets() const;
  std::unique_ptr<TableLines> open(std::size_t sheet);

  /// Counts what the sheets expand to. A few bytes of a file can repeat a row or a long text without end.
  void spend(double bytes);

  Reading aside;  // for the sheets' notes and progress, since they are read on another thread
  const SheetNumbers numbers;

 protected:
  static constexpr std::size_t kStartRows = 200;

  struct Sheet {
    std::string name;
    bool is_hidden = false;
    std::vector<CsvLine> start;  // up to kStartRows filled rows
  };

  Workbook(const Source& file, Reading& reading, SheetNumbers its_numbers);

  /// Without those that hold only a chart. The starts are needed only where there are several sheets.
  virtual std::vector<Sheet> list_sheets(bool with_starts) = 0;
  virtual std::unique_ptr<TableLines> open_sheet(std::size_t sheet, std::string place) = 0;

  /// Counts the reading of a sheet's XML as that of the file.
  Source with_progress(Source xml);

  std::string name_;

 private:
  [[nodiscard]] std::optional<std::size_t> find_sheet(const std::string& name) const;
  [[noreturn]] void refuse_sheet(const std::string& name) const;
  [[nodiscard]] std::size_t likeliest(std::span<const std::size_t> sheets) const;

  Reading& reading_;
  std::vector<Sheet> sheets_;
  std::uint64_t size_;
  double allowance_;
  bool reads_every_sheet_ = false;
};

/// By what is in it. One that is damaged or locked is known by its name.
bool is_workbook(const Source& file, std::string_view start);
inline bool starts_as_workbook(const FileStart& start) { return is_workbook(start.file, start.bytes); }

/// Null for another kind of file.
std::unique_ptr<Workbook> open_workbook(const Source& file, Reading& reading, SheetNumbers numbers);

}  // namespace topicsmith
