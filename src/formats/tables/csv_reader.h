#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "topicsmith/formats/streams/line_reader.h"

struct csv_parser;

namespace topicsmith {

struct CsvDialect {
  char delimiter = ',';  // 0 for a table of one column
  bool quotes = true;
};

struct CsvLine {
  SourceLine place;  // where it starts
  std::vector<std::string> cells;

  [[nodiscard]] std::size_t filled() const;
};

/// Streams the rows of delimited text, trimmed, without blank lines or Excel's sep= line.
class CsvReader : public Stream<CsvLine> {
 public:
  /// The dialect is the one that gives the file's start the most regular rows, where the options leave it open.
  CsvReader(const Source& source, Reading& reading);
  CsvReader(const Source& source, Reading& reading, CsvDialect dialect);
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader() override;

  std::optional<CsvLine> next() override;
  /// All the rows that are left, without a copy of the cells where that can be. They last until `visit` returns.
  void for_each(FunctionRef<void(std::span<const std::string_view> cells, const SourceLine&)> visit);
  [[nodiscard]] const CsvDialect& dialect() const { return dialect_; }

 private:
  void use(CsvDialect dialect);
  void feed_line(std::string_view line);
  [[nodiscard]] bool split_simply(std::string_view line, std::vector<std::string_view>& cells) const;
  void feed(std::string_view text);

  LineReader lines_;
  CsvDialect dialect_;
  std::unique_ptr<csv_parser> parser_;
  CsvLine open_;
  std::size_t open_bytes_ = 0;
  std::deque<CsvLine> finished_;
};

/// The rows at the start of the text, up to any fault.
std::vector<CsvLine> sample_rows(std::string_view text, CsvDialect dialect);

CsvDialect guess_dialect(std::string_view text, const InputOptions& options);

}  // namespace topicsmith
