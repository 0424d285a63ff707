#include "topicsmith/formats/tokens/count_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tokens/sorted_counts.h"
#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/formats/tokens/word_list.h"

namespace topicsmith {
namespace {

class LdaCLines : public Stream<Record> {
 public:
  LdaCLines(const Source& source, WordList words, Reading& reading)
      : lines_(source, reading), words_(std::move(words)) {}

  std::optional<Record> next() override {
    const auto line = lines_.next_filled();
    if (!line) return std::nullopt;
    Record record{.place = lines_.place(), .is_prose = false};
    const std::vector<std::string_view> fields = split(*line);
    if (parse_count(fields[0]) != fields.size() - 1) {
      throw InputError(record.place, fmt::format("the line starts with {} but has {}", quote(fields[0]),
                                                 count_of(fields.size() - 1, "pair")));
    }
    for (const std::string_view field : std::span(fields).subspan(1)) {
      const std::size_t colon = field.find(':');
      const auto word = parse_count(field.substr(0, colon));
      const auto count = colon == std::string_view::npos ? std::nullopt : parse_number(field.substr(colon + 1));
      if (!word || !count) throw InputError(record.place, quote(field) + " is not NUMBER:COUNT");
      words_.check(*word, 0, record.place);
      words_.add_to(record, *word, *count);
    }
    return record;
  }

 private:
  LineReader lines_;
  WordList words_;
};

/// Three sizes, and then lines of DOCUMENT WORD COUNT.
class CountTriples : public Stream<Record> {
 public:
  CountTriples(const Source& source, WordList words, InputFormat format, Reading& reading)
      : name_(source.name), words_(std::move(words)), entries_(reading.options.scratch_folder) {
    LineReader lines(source, reading);
    const bool is_market = format == InputFormat::kMatrixMarket;
    const bool has_counts = !is_market || read_banner(lines);
    auto [documents, columns, announced] = read_sizes(lines);
    const InputOptions& options = reading.options;
    const bool is_usual = is_one_of(options.usual.format, format_of(format).names);
    const bool words_are_columns = words_.size() == columns && columns != documents;
    transposed_ = options.transpose.value_or(is_usual && options.usual.transpose && !words_are_columns);
    if (transposed_) std::swap(documents, columns);
    if (is_market && documents == words_.size() && columns != words_.size()) {
      throw InputError(lines.place(),
                       "the vocabulary fits the rows, not the columns. If documents are columns, add "
                       "‹transpose=true›, and otherwise leave it out");
    }
    if (words_.size().value_or(columns) != columns) {
      const std::string mismatch =
          fmt::format("its header announces {}, and the vocabulary has {}", count_of(columns, "word"), *words_.size());
      // One too many would shift every word.
      if (words_.size() == columns + 1)
        throw InputError({name_}, mismatch + ". If the vocabulary has a header, remove it");
      reading.note(name_ + ": " + mismatch);
    }
    const bool is_usually_zero_based = !options.zero_based && is_usual && options.usual.zero_based;
    if (options.zero_based != true && !is_usually_zero_based) first_word_ = 1;
    const std::uint64_t count =
        read_entries(lines, has_counts, is_usually_zero_based ? std::optional(columns) : std::nullopt);
    if (is_usually_zero_based && first_word_ == 0 && !has_word_zero_)
      reading.note_usual(name_ + ": words are numbered from 0", "if from 1, add ‹zero_based=false›");
    if (count != announced) {
      const std::string mismatch =
          fmt::format("its header announces {}, and it has {}", count_of(announced, "count"), count);
      if (is_market) throw InputError({name_}, mismatch + ". The file may be cut short");
      reading.note(name_ + ": " + mismatch);  // as BigARTM allows
    }
    if (documents > 1'000'000 + 100 * count) {
      throw InputError({name_}, "its header announces over a million documents more than its counts can fill");
    }
    // Numbers that the header does not cover are only names, so the gaps between them are no documents.
    number_ = seen_.begin == 0 ? 0 : 1;
    if (seen_.end <= number_ + documents) end_ = number_ + documents;
    entry_ = entries_.next();
  }

  std::optional<Record> next() override {
    if (!entry_ && number_ >= end_) return std::nullopt;
    if (end_ == 0) number_ = entry_->document;
    Record record{.place = {name_}, .is_prose = false};
    if (end_ == 0 || seen_.begin == 0) record.id = std::to_string(number_);
    for (; entry_ && entry_->document == number_; entry_ = entries_.next())
      words_.add_to(record, entry_->word - first_word_, entry_->count);
    ++number_;
    return record;
  }

 private:
  /// Whether entries have values.
  static bool read_banner(LineReader& lines) {
    const std::string banner = ascii_lower(lines.next_filled().value_or(""));
    const std::vector<std::string_view> fields = split(banner);
    if (fields.size() != 5 || fields[2] != "coordinate" || !is_one_of(fields[3], "real integer pattern") ||
        fields[4] != "general") {
      throw InputError(lines.place(),
                       "it must start with %%MatrixMarket matrix coordinate real general, or integer or "
                       "pattern in place of real");
    }
    return fields[3] != "pattern";
  }

  static std::vector<std::string_view> next_fields(LineReader& lines) {
    auto line = lines.next_filled();
    while (line && line->starts_with('%')) line = lines.next_filled();
    return split(line.value_or(""));
  }

  static std::array<std::uint64_t, 3> read_sizes(LineReader& lines) {
    std::vector<std::optional<std::uint64_t>> sizes;
    while (sizes.size() < 3) {
      const std::vector<std::string_view> fields = next_fields(lines);
      if (fields.empty()) break;
      std::ranges::transform(fields, std::back_inserter(sizes), parse_count);
    }
    if (sizes.size() != 3 || !sizes[0] || !sizes[1] || !sizes[2]) {
      throw InputError(lines.place(), "it must start with three numbers: of documents, of words and of counts");
    }
    return {*sizes[0], *sizes[1], *sizes[2]};
  }

  /// A word of the number `telling` shows that they are numbered from 1 after all, if none was 0.
  std::uint64_t read_entries(LineReader& lines, bool has_counts, std::optional<std::uint64_t> telling) {
    std::uint64_t entries = 0;
    for (std::vector<std::string_view> fields; !(fields = next_fields(lines)).empty(); ++entries) {
      if (!has_counts) fields.emplace_back("1");
      if (fields.size() != 3) fields.assign(3, "");
      const auto document = parse_count(fields[transposed_ ? 1 : 0]);
      const auto word = parse_count(fields[transposed_ ? 0 : 1]);
      const auto count = parse_number(fields[2]);
      if (!document || !word || !count || *document >> 62 > 0 || *word >> 32 > 0) {
        throw InputError(lines.place(), "the line is not three numbers: DOCUMENT WORD COUNT");
      }
      has_word_zero_ = has_word_zero_ || *word == 0;
      if (word == telling && !has_word_zero_) first_word_ = 1;
      words_.check(*word, first_word_, lines.place());
      check_weight(*count, fields[1], lines.place());
      entries_.add({*document, static_cast<std::uint32_t>(*word), static_cast<float>(*count)});
      seen_ = {std::min(seen_.begin, *document), std::max(seen_.end, *document + 1)};
    }
    return entries;
  }

  std::string name_;
  WordList words_;
  SortedCounts entries_;
  bool transposed_ = false;
  std::uint32_t first_word_ = 0;
  bool has_word_zero_ = false;
  Range seen_{std::numeric_limits<std::size_t>::max(), 0};  // the documents' numbers
  std::optional<CountEntry> entry_;
  std::uint64_t number_ = 0;
  std::uint64_t end_ = 0;  // 0 if only the numbers that have entries are documents
};

}  // namespace

std::unique_ptr<Stream<Record>> read_count_file(const Source& source, const std::optional<Source>& vocabulary,
                                                InputFormat format, Reading& reading) {
  WordList words(vocabulary, format, reading);
  if (format == InputFormat::kLdaC) return std::make_unique<LdaCLines>(source, std::move(words), reading);
  return std::make_unique<CountTriples>(source, std::move(words), format, reading);
}

bool is_named_docword(const Source& file) { return file.file_name().starts_with("docword."); }

bool is_uci(const FileStart& start) {
  std::size_t numbers = 0;
  for (const FileStart::Words& line : start.lines) {
    if (line[0].starts_with('%')) continue;
    if (!std::ranges::all_of(line, [](std::string_view field) { return parse_number(field).has_value(); }) ||
        (numbers >= 3 && line.size() != 3)) {
      return false;
    }
    numbers += line.size();
  }
  return numbers > 3;
}

bool is_matrix_market(const FileStart& start) { return ascii_lower(start.trimmed.substr(0, 14)) == "%%matrixmarket"; }

bool is_lda_c(const FileStart& start) {
  const auto is_pair = [](std::string_view field) {
    return has_weight(field) && parse_count(field.substr(0, field.find(':')));
  };
  return !start.lines.empty() && std::ranges::all_of(start.lines, [&](const FileStart::Words& line) {
    return parse_count(line[0]) == line.size() - 1 && std::all_of(line.begin() + 1, line.end(), is_pair);
  });
}

}  // namespace topicsmith
