#include "topicsmith/formats/prose/mallet.h"

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/csv_rows.h"

namespace topicsmith {
namespace {

class MalletLines : public Stream<Row> {
 public:
  MalletLines(const Source& source, Reading& reading) : lines_(source, reading) {}

  std::optional<Row> next() override {
    auto line = lines_.next_filled();
    if (!line) return std::nullopt;
    // With two tabs, names and labels may hold spaces.
    const std::string_view ends = std::ranges::count(*line, '\t') >= 2 ? "\t" : " \t";
    Row row{lines_.place()};
    for (const char* name : {"id", "label"}) {
      *line = line->substr(std::min(line->find_first_not_of(' '), line->size()));
      const std::size_t end = std::min(line->find_first_of(ends), line->size());
      row.cells.push_back(text_cell(name, std::string(trim(line->substr(0, end), ", "))));
      line->remove_prefix(std::min(end + 1, line->size()));
    }
    row.cells.push_back(text_cell("text", std::string(trim(*line))));
    return row;
  }

 private:
  LineReader lines_;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_mallet_lines(const Source& source, Reading& reading) {
  return std::make_unique<MalletLines>(source, reading);
}

bool lines_start_with_ids(const FileStart& start) {
  std::set<std::string_view> ids;
  return start.lines.size() >= 3 && std::ranges::all_of(start.lines, [&](const FileStart::Words& line) {
           return line[0].find_first_of("0123456789/") != std::string_view::npos && ids.insert(line[0]).second;
         });
}

bool is_mallet(const FileStart& start) {
  std::set<std::string_view> labels;
  for (const FileStart::Words& line : start.lines) labels.insert(line.size() > 1 ? line[1] : "");
  const std::vector<CsvLine> rows = sample_rows(start.trimmed, {'\t', false});
  if (rows.empty() || rows[0].cells.size() == 1)
    return lines_start_with_ids(start) && 4 * labels.size() <= start.lines.size();
  std::ptrdiff_t lead = 0;  // in words, of the text over the label
  for (const CsvLine& row : rows) {
    if (row.cells.size() != 3) return false;
    lead += std::ssize(split(row.cells[2])) - std::ssize(split(row.cells[1]));
  }
  return lead > 0 && (split(rows[0].cells[2]).size() > 2 || !looks_like_header(rows[0]));
}

}  // namespace topicsmith
