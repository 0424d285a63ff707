#include "topicsmith/formats/tables/csv_reader.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMaxColumns = 1'000'000;
const std::string kQuoteAdvice = "Double the marks within a quoted cell, or add ‹quotes=false› if they are only text";
const std::string kStrayQuote = "text follows the quotation mark that closes a cell. " + kQuoteAdvice;

std::optional<char> declared_delimiter(std::string_view text) {
  text = trim(text.substr(0, 16), "\"\r\n");
  if (text.size() < 5 || ascii_lower(text.substr(0, 4)) != "sep=") return std::nullopt;
  return text[4];
}

/// About the number of rows that have the commonest width, with a bonus if a cell is a field's known name.
/// 0 if the rows are better read as one column.
double regularity(std::span<const CsvLine> rows, const InputOptions& options) {
  const auto is_known = [&](const std::string& cell) {
    return is_one_of(field_key(cell), "text id title vw_text token") || names_prose(cell, options) ||
           field_key(cell) == field_key(options.transactions.columns.client.value_or("id"));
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

/// Whether marks around a cell hold its lines together, and leave every row as wide as the first.
bool has_quoted_lines(std::string_view text, char delimiter) {
  const std::vector<CsvLine> rows = sample_rows(text, {delimiter, true});
  const auto has_lines = [](const std::string& cell) { return cell.find('\n') != std::string::npos; };
  const auto width = [](const CsvLine& row) { return row.cells.size(); };
  const auto is_regular = [&](const std::vector<CsvLine>& all) {
    return std::ranges::adjacent_find(all, std::not_equal_to(), width) == all.end();
  };
  return std::ranges::any_of(rows, [&](const CsvLine& row) { return std::ranges::any_of(row.cells, has_lines); }) &&
         is_regular(rows) && !is_regular(sample_rows(text, {delimiter, false}));
}

}  // namespace

CsvReader::CsvReader(const Source& source, Reading& reading, std::optional<CsvDialect> dialect)
    : lines_(source, reading),
      reading_(reading),
      dialect_(dialect ? *dialect : guess_dialect(lines_.head_lines(), reading.options)),
      place_{source.name} {
  if (!reading.found.delimiter) reading.found.delimiter = dialect_.delimiter;
  if (declared_delimiter(lines_.head())) lines_.next_filled();
}

std::optional<CsvLine> CsvReader::next() {
  std::vector<OriginalCell> padded;
  if (!split_row(&padded)) return std::nullopt;
  return CsvLine{place_, {cells_.begin(), cells_.end()}, std::move(padded)};
}

void CsvReader::for_each(Visit visit) {
  while (split_row()) visit(cells_, place_);
}

bool CsvReader::split_row(std::vector<OriginalCell>* padded) {
  cells_.clear();
  copies_.clear();
  std::string_view padding;  // before the next cell
  do {
    const auto line = lines_.next();
    if (!line) return false;
    rest_ = *line;
    row_bytes_ = line->size() + 1;
    padding = skip_padding();
  } while (rest_.empty());
  place_.line = lines_.place().line;
  while (cells_.size() < kMaxColumns) {
    const bool is_quoted = dialect_.quotes && rest_.starts_with('"');
    const std::string_view cell = is_quoted ? take_quoted() : take_plain();
    cells_.push_back(trim_cell(cell));
    if (is_quoted) padding = "";
    if (padded != nullptr && cells_.back().size() < padding.size() + cell.size())
      padded->push_back({cells_.size() - 1, CellKind::kUntyped, std::string(padding).append(cell)});
    if (rest_.empty()) {
      // The end of such a cell was a guess, which the row's width must bear out.
      if (std::exchange(has_inner_marks_, false) && cells_.size() != last_width_) throw InputError(place_, kStrayQuote);
      last_width_ = cells_.size();
      return true;
    }
    rest_.remove_prefix(1);  // the delimiter
    padding = skip_padding();
  }
  throw InputError(place_, "the row has over 1,000,000 cells");
}

std::string_view CsvReader::skip_padding() {
  const std::string_view from = rest_;
  while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\t') && rest_[0] != dialect_.delimiter)
    rest_.remove_prefix(1);
  return from.substr(0, from.size() - rest_.size());
}

// A quotation mark within a plain cell, as in 5" disk, can only be text.
std::string_view CsvReader::take_plain() {
  const std::string_view cell(rest_.begin(), std::ranges::find(rest_, dialect_.delimiter));
  rest_.remove_prefix(cell.size());
  return cell;
}

std::string_view CsvReader::take_quoted() {
  rest_.remove_prefix(1);
  const std::string_view from = rest_;
  const std::size_t bytes_before = row_bytes_;
  const std::size_t mark = rest_.find('"');
  std::string_view cell = rest_.substr(0, mark);
  if (mark == std::string_view::npos || rest_.substr(mark + 1).starts_with('"')) {
    cell = copy_quoted();
  } else {
    rest_.remove_prefix(mark + 1);
  }
  skip_padding();
  if (rest_.empty() || rest_[0] == dialect_.delimiter) return cell;
  // Among tabs, such a mark more likely shows that nothing is quoted.
  if (row_bytes_ != bytes_before || dialect_.delimiter == '\t') throw InputError(place_, kStrayQuote);
  if (copies_.size() > cells_.size()) copies_.pop_back();
  return take_with_inner_marks(from);
}

// Some programs quote a cell and do not double the marks in it: "Conference on "Tools at Work"". It ends at a mark
// before a delimiter, once its inner marks have paired up or the next cell is quoted too; or else with the line.
std::string_view CsvReader::take_with_inner_marks(std::string_view from) {
  bool is_paired = true;
  for (std::size_t mark = from.find('"'); mark != std::string_view::npos; mark = from.find('"', mark + 1)) {
    rest_ = from.substr(mark + 1);
    if (rest_.empty() || (rest_[0] == dialect_.delimiter && (is_paired || rest_.substr(1).starts_with('"')))) {
      has_inner_marks_ = true;
      if (!std::exchange(has_noted_, true))
        reading_.note(place_.describe() +
                      ": quotation marks within quoted cells are not doubled, and are read as text");
      return from.substr(0, mark);
    }
    is_paired = !is_paired;
  }
  throw InputError(place_, kStrayQuote);
}

// For a cell with doubled marks or line breaks, which does not stand in one line as it is.
std::string_view CsvReader::copy_quoted() {
  // The next line takes the place of this one, so the earlier cells need copies too.
  for (std::string_view& cell : std::span(cells_).subspan(copies_.size())) cell = copies_.emplace_back(cell);
  std::string& text = copies_.emplace_back();
  while (true) {
    const std::size_t mark = rest_.find('"');
    text += rest_.substr(0, mark);
    if (mark == std::string_view::npos) {
      continue_on_next_line();
      if (row_bytes_ > kMaxItemBytes / 8) text.reserve(kMaxItemBytes);  // doubling would overshoot
      text += '\n';
      continue;
    }
    rest_.remove_prefix(mark + 1);
    if (!rest_.starts_with('"')) return text;
    rest_.remove_prefix(1);
    text += '"';
  }
}

void CsvReader::continue_on_next_line() {
  const auto line = lines_.next();
  if (!line) throw InputError(place_, "a quotation mark opens a cell that never closes. " + kQuoteAdvice);
  rest_ = *line;
  row_bytes_ += line->size() + 1;
  if (row_bytes_ > kMaxItemBytes)
    throw InputError(place_, "the row is over the limit of 256 MB. A quotation mark may be left open");
}

std::vector<CsvLine> sample_rows(std::string_view text, CsvDialect dialect) {
  constexpr std::size_t kRows = 200;
  Reading reading;
  CsvReader reader(memory_source("", std::string(text)), reading, dialect);
  std::vector<CsvLine> rows;
  try {
    while (rows.size() < kRows) {
      auto row = reader.next_filled();
      if (!row) break;
      rows.push_back(std::move(*row));
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a wrong dialect, or the end of the sample
  }
  return rows;
}

CsvDialect guess_dialect(std::string_view text, const InputOptions& options) {
  const std::optional<char> given = options.delimiter ? options.delimiter : declared_delimiter(text);
  // Web of Science quotes nothing, and a title far down may start with a mark.
  if (text.starts_with("PT\tAU\t") && given.value_or('\t') == '\t') return {'\t', false};
  const bool quotes = options.quotes.value_or(true);
  CsvDialect best{given.value_or('\0'), quotes};
  double best_score = 0;
  const auto weigh = [&](CsvDialect dialect, double bonus) {
    const double score = regularity(sample_rows(text, dialect), options);
    if (score > 0 && score + bonus > best_score) std::tie(best, best_score) = std::pair(dialect, score + bonus);
  };
  for (const char delimiter : given ? std::string(1, *given) : std::string("\t;,|")) weigh({delimiter, quotes}, 0);
  // The usual dialect wins a tie, and so loses to one that makes a single row more regular.
  if (const std::optional<char> usual = options.usual.delimiter; usual && given.value_or(*usual) == *usual) {
    weigh({*usual, quotes}, 0.25);
    // A few texts that each have a comma are no sign of a second column.
    if (*usual == '\0' && !options.usual.header && best_score < 5)
      std::tie(best.delimiter, best_score) = std::pair('\0', 0);
    if (!options.quotes && !options.usual.quotes && !has_quoted_lines(text, *usual)) {
      weigh({*usual, false}, 0.5);
      if (best_score == 0 && best.delimiter == *usual) best.quotes = false;  // a table of one column
    }
  }
  // Much TSV has no quoting, and then a cell may well start with a quotation mark.
  if (given.value_or('\t') == '\t' && (best_score == 0 || best.delimiter == '\t')) {
    const std::vector<CsvLine> plain = sample_rows(text, {'\t', false});
    const auto as_wide = [&](const CsvLine& row) { return row.cells.size() == plain.back().cells.size(); };
    if (plain.size() > sample_rows(text, {'\t', quotes}).size() && plain.back().cells.size() > 1 &&
        std::ranges::all_of(plain, as_wide)) {
      return {'\t', false};
    }
  }
  return best;
}

}  // namespace topicsmith
