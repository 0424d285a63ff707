#include "topicsmith/formats/tables/csv_reader.h"

#include <csv.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMaxColumns = 1'000'000;
const std::string kQuoteAdvice = "Double the marks within a quoted cell, or add --no-quotes if they are only text";

std::optional<char> declared_delimiter(std::string_view text) {
  text = trim(text.substr(0, 16), "\"\r\n");
  if (text.size() < 5 || ascii_lower(text.substr(0, 4)) != "sep=") return std::nullopt;
  return text[4];
}

/// About the number of rows that have the commonest width, with a bonus if a cell is a field's known name.
/// 0 if the rows are better read as one column.
double regularity(std::span<const CsvLine> rows, const InputOptions& options) {
  const auto is_known = [&](const std::string& cell) {
    const auto is_named = [&](const std::string& name) { return field_key(name) == field_key(cell); };
    return is_one_of(field_key(cell), "text id title vw_text token") ||
           std::ranges::any_of(options.fields.text, is_named) ||
           is_named(options.transactions.columns.client.value_or("id"));
  };
  std::map<std::size_t, double> scores;
  for (const CsvLine& row : rows) scores[row.cells.size()] += 1 + 1e-7 * static_cast<double>(row.cells.size());
  const auto top = rows.first(std::min<std::size_t>(rows.size(), 30));
  const auto header =
      std::ranges::find_if(top, [&](const CsvLine& row) { return std::ranges::any_of(row.cells, is_known); });
  if (header != top.end()) return header->cells.size() > 1 ? 1e3 + scores[header->cells.size()] : 0;
  if (rows.empty()) return 0;
  const auto [width, score] = *std::ranges::max_element(scores, {}, [](const auto& entry) { return entry.second; });
  return width > 1 && score >= 0.6 * static_cast<double>(rows.size()) ? score : 0;
}

}  // namespace

std::size_t CsvLine::filled() const { return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, "")); }

CsvReader::CsvReader(const Source& source, Reading& reading) : lines_(source, reading) {
  use(guess_dialect(lines_.head_lines(), reading.options));
}

CsvReader::CsvReader(const Source& source, Reading& reading, CsvDialect dialect) : lines_(source, reading) {
  use(dialect);
}

void CsvReader::use(CsvDialect dialect) {
  dialect_ = dialect;
  if (declared_delimiter(lines_.head())) lines_.next_filled();
  parser_ = std::make_unique<csv_parser>();
  csv_init(parser_.get(), CSV_STRICT);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(dialect.delimiter));
  csv_set_quote(parser_.get(), dialect.quotes ? '"' : 0xFF);  // UTF-8 never has that byte
  csv_set_blk_size(parser_.get(), std::size_t{1} << 16);
  csv_set_term_func(parser_.get(), [](unsigned char c) { return static_cast<int>(c == '\n'); });
}

CsvReader::~CsvReader() { csv_free(parser_.get()); }

std::optional<CsvLine> CsvReader::next() {
  while (finished_.empty()) {
    const auto line = lines_.next();
    if (!line && open_bytes_ == 0) return std::nullopt;
    if (!line) throw InputError(open_.place, "a quotation mark opens a cell that never closes. " + kQuoteAdvice);
    feed_line(*line);
  }
  CsvLine line = std::move(finished_.front());
  finished_.pop_front();
  return line;
}

void CsvReader::feed_line(std::string_view line) {
  if (open_bytes_ == 0) open_.place = lines_.place();
  open_bytes_ += line.size() + 1;
  if (open_bytes_ > kMaxItemBytes)
    throw InputError(open_.place, "the row is over the limit of 256 MB. A quotation mark may be left open");
  feed(line);
  feed("\n");
  if (parser_->quoted == 0) open_bytes_ = 0;
}

// False for a line with quotation marks other than a pair around a whole cell.
bool CsvReader::split_simply(std::string_view line, std::vector<std::string_view>& cells) const {
  const auto is_visible = [](char c) { return c > ' ' && c < 127; };
  cells.clear();
  for (const char* begin = line.begin(); cells.size() < kMaxColumns;) {
    const bool is_quoted = dialect_.quotes && begin != line.end() && *begin == '"';
    const char* end = is_quoted ? std::find(++begin, line.end(), '"') : std::find_if(begin, line.end(), [&](char c) {
      return c == dialect_.delimiter || (c == '"' && dialect_.quotes);
    });
    const std::string_view cell(begin, end);
    cells.push_back(cell.empty() || (is_visible(cell.front()) && is_visible(cell.back())) ? cell : trim_spaces(cell));
    if (is_quoted && end++ == line.end()) return false;
    if (end == line.end()) return true;
    if (*end != dialect_.delimiter) return false;
    begin = end + 1;
  }
  return false;
}

void CsvReader::for_each(FunctionRef<void(std::span<const std::string_view>, const SourceLine&)> visit) {
  std::vector<std::string_view> cells;
  while (true) {
    if (!finished_.empty() || open_bytes_ > 0) {
      const std::optional<CsvLine> row = next();
      if (!row) return;
      cells.assign(row->cells.begin(), row->cells.end());
      visit(cells, row->place);
      continue;
    }
    const auto line = lines_.next();
    if (!line) return;
    if (!split_simply(*line, cells)) {
      feed_line(*line);
    } else if (cells.size() > 1 || !cells[0].empty()) {
      visit(cells, lines_.place());
    }
  }
}

void CsvReader::feed(std::string_view text) {
  const auto on_cell = [](void* bytes, std::size_t size, void* self) {
    std::vector<std::string>& cells = static_cast<CsvReader*>(self)->open_.cells;
    if (cells.size() <= kMaxColumns) cells.emplace_back(trim_spaces({static_cast<const char*>(bytes), size}));
  };
  const auto on_row = [](int /*end*/, void* data) {
    auto& self = *static_cast<CsvReader*>(data);
    self.finished_.push_back({self.open_.place, std::exchange(self.open_.cells, {})});
  };
  while (true) {
    text.remove_prefix(csv_parse(parser_.get(), text.data(), text.size(), on_cell, on_row, this));
    if (open_.cells.size() > kMaxColumns) throw InputError(open_.place, "the row has over 1,000,000 cells");
    if (text.empty()) return;
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_->quoted != 0) {
      throw InputError(open_.place, "text follows the quotation mark that closes a cell. " + kQuoteAdvice);
    }
    // Strict mode also stops at a mark within a plain cell, as in 5" disk, where it can only be text.
    csv_set_opts(parser_.get(), 0);
    text.remove_prefix(csv_parse(parser_.get(), text.data(), 1, on_cell, on_row, this));
    csv_set_opts(parser_.get(), CSV_STRICT);
  }
}

std::vector<CsvLine> sample_rows(std::string_view text, CsvDialect dialect) {
  constexpr std::size_t kRows = 200;
  Reading reading;
  CsvReader reader(memory_source("", std::string(text)), reading, dialect);
  std::vector<CsvLine> rows;
  try {
    while (rows.size() < kRows) {
      auto row = reader.next();
      if (!row) break;
      if (row->filled() > 0) rows.push_back(std::move(*row));
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a wrong dialect, or the end of the sample
  }
  return rows;
}

CsvDialect guess_dialect(std::string_view text, const InputOptions& options) {
  const std::optional<char> given = options.delimiter ? options.delimiter : declared_delimiter(text);
  CsvDialect best{given.value_or('\0'), options.quotes};
  double best_score = 0;
  for (const char delimiter : given ? std::string(1, *given) : std::string("\t;,|")) {
    const CsvDialect dialect{delimiter, options.quotes};
    const double score = regularity(sample_rows(text, dialect), options);
    if (score > best_score) std::tie(best, best_score) = std::pair(dialect, score);
  }
  // Much TSV has no quoting, and then a cell may well start with a quotation mark.
  if (given.value_or('\t') == '\t' && (best_score == 0 || best.delimiter == '\t')) {
    const std::vector<CsvLine> plain = sample_rows(text, {'\t', false});
    const auto as_wide = [&](const CsvLine& row) { return row.cells.size() == plain.back().cells.size(); };
    if (plain.size() > sample_rows(text, {'\t', options.quotes}).size() && plain.back().cells.size() > 1 &&
        std::ranges::all_of(plain, as_wide)) {
      return {'\t', false};
    }
  }
  return best;
}

}  // namespace topicsmith
