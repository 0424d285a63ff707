#include "topicsmith/formats/tokens/vowpal_wabbit.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/csv_rows.h"
#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith {
namespace {

constexpr auto is_separator = [](char c) { return c == ' ' || c == '\t'; };

struct Weighted {
  std::string_view name;
  double weight = 1;
};

/// NAME or NAME:WEIGHT, split at the first colon.
Weighted parse_weighted(std::string_view field, const SourceLine& place) {
  const std::size_t colon = field.find(':');
  if (colon == std::string_view::npos) return {field};
  const auto weight = parse_number(field.substr(colon + 1));
  if (!weight || colon == 0) {
    throw InputError(place, quote(field) + " is not TOKEN or TOKEN:WEIGHT. A Vowpal Wabbit token cannot hold a colon");
  }
  check_weight(*weight, field, place);
  return {field.substr(0, colon), *weight};
}

/// Adds a line's tokens under the modality that was named last.
class TokenAdder {
 public:
  explicit TokenAdder(Record& record)
      : record_(record),
        has_escapes_(may_be_escaped(record.text)),
        has_weights_(record.text.find(':') != std::string::npos) {}

  void switch_modality(Weighted modality) {
    modality_ = modality;
    index_.reset();
  }

  void add(std::string_view field) {
    const Weighted token = has_weights_ ? parse_weighted(field, record_.place) : Weighted{field};
    const double weight = token.weight * modality_.weight;
    if (token.name.size() > kMaxTokenBytes) check_token(token.name, record_.place);
    if (weight != 1 && !check_weight(weight, field, record_.place)) return;
    if (!index_) index_ = record_.modality_index(unescape_token(modality_.name));
    GivenToken& given = record_.tokens.emplace_back();
    if (has_escapes_) {
      given.text = unescape_token(token.name);
    } else {
      given.text.append(token.name);
    }
    given.modality = *index_;
    given.weight = static_cast<float>(weight);
    given.position = static_cast<std::uint32_t>(field.data() - record_.text.data());
    given.shown_bytes = static_cast<std::uint32_t>(token.name.size());
  }

 private:
  Record& record_;
  bool has_escapes_;
  bool has_weights_;
  Weighted modality_{kDefaultModality};
  std::optional<std::uint32_t> index_;  // a modality is listed with its first token
};

/// Groups the tokens since the last || mark.
class TransactionMarks {
 public:
  explicit TransactionMarks(Record& record) : record_(record) {}

  void close_together() { close(record_.tokens.size()); }
  void close_singly() {
    while (pending_ < record_.tokens.size()) close(pending_ + 1);
  }
  void switch_type(std::string_view type) {
    close_singly();
    type_ = type;
  }

 private:
  void close(std::size_t end) {
    const Range tokens{std::exchange(pending_, end), end};
    if (tokens.size() > (type_ == kDefaultTransaction ? 1 : 0)) {
      record_.transactions.push_back({unescape_token(type_), tokens});
    }
  }

  Record& record_;
  std::string_view type_ = kDefaultTransaction;
  std::size_t pending_ = 0;
};

Record parse_vowpal_wabbit(std::string_view line, const SourceLine& place, bool has_id) {
  if (line.find('\r') != std::string_view::npos) {
    throw InputError(place, "there is a carriage return inside the line. Save the file with LF or CRLF line ends");
  }
  const std::string_view id = line.substr(0, has_id ? line.find_first_of(" \t") : 0);
  if (id.starts_with('|')) {
    throw InputError(
        place,
        "the line starts with the modality " + quote(id) +
            ", but the document's id must come first. If the lines have no ids, add ‹has_ids=false› to number them");
  }
  Record record{.place = place, .id = unescape_token(id), .text = std::string(trim(line.substr(id.size())))};
  record.is_prose = false;

  const std::string_view text = record.text;
  record.tokens.reserve(static_cast<std::size_t>(std::ranges::count(text.substr(0, 1 << 16), ' ')) + 1);
  TokenAdder tokens(record);
  TransactionMarks transactions(record);
  for (const auto* begin = text.begin(); begin != text.end();) {
    const std::string_view field(begin, std::find_if(begin, text.end(), is_separator));
    if (field.starts_with("||")) {
      if (field == "||") {
        transactions.close_together();
      } else {
        transactions.switch_type(field.substr(2));
      }
      tokens.switch_modality({kDefaultModality});
    } else if (field.starts_with('|')) {
      const auto [name, weight] = parse_weighted(field, place);
      tokens.switch_modality({name == "|" ? kDefaultModality : name.substr(1), weight});
    } else {
      tokens.add(field);
    }
    begin = std::find_if_not(field.end(), text.end(), is_separator);
  }
  transactions.close_singly();
  return record;
}

/// Whether each line is like `doc7 |text …`, which plainly starts with an id.
bool has_ids_before_bars(std::string_view text) {
  return std::ranges::all_of(split(text, "\r\n"), [](std::string_view line) {
    const std::size_t bar = line.find('|');
    const std::vector<std::string_view> before = split(line.substr(0, bar));
    return bar != std::string_view::npos && before.size() == 1 && !has_weight(before[0]) &&
           before[0].find_first_of("0123456789") != std::string_view::npos;
  });
}

class VowpalWabbitLines : public Stream<Record> {
 public:
  VowpalWabbitLines(const Source& source, Reading& reading)
      : lines_(source, reading),
        reading_(reading),
        has_ids_(reading.options.ids.value_or(reading.options.usual.ids || has_ids_before_bars(lines_.head_lines()))) {}

  std::optional<Record> next() override {
    const auto line = lines_.next_filled();
    if (!line) return std::nullopt;
    Record record = parse_vowpal_wabbit(*line, lines_.place(), has_ids_);
    if (record.id.find('|') != std::string::npos && !std::exchange(noted_bar_, true)) {
      reading_.note(fmt::format("{}: the id {} holds a bar. A modality needs a space before it",
                                record.place.describe(), quote(record.id)));
    }
    return record;
  }

 private:
  LineReader lines_;
  Reading& reading_;
  bool has_ids_;
  bool noted_bar_ = false;
};

class TopicNetRows : public Stream<Record> {
 public:
  explicit TopicNetRows(std::unique_ptr<Stream<Row>> rows) : rows_(std::move(rows)) {}

  std::optional<Record> next() override {
    const auto row = rows_->next();
    if (!row) return std::nullopt;
    if (row->find("vw_text") == nullptr) throw InputError(row->place, "a TopicNet data set needs the column vw_text");
    std::string line = row->value("vw_text");
    std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    Record record = parse_vowpal_wabbit(line, row->place, !line.starts_with('|'));
    if (std::string id = row->value("id"); !id.empty()) record.id = std::move(id);
    if (std::string shown = row->value("raw_text"); !shown.empty()) {
      record.text = std::move(shown);
      for (GivenToken& token : record.tokens) token.position.reset();
    }
    return record;
  }

 private:
  std::unique_ptr<Stream<Row>> rows_;
};

}  // namespace

std::unique_ptr<Stream<Record>> read_vowpal_wabbit(const Source& source, Reading& reading) {
  return std::make_unique<VowpalWabbitLines>(source, reading);
}

std::unique_ptr<Stream<Record>> read_topicnet(std::unique_ptr<Stream<Row>> rows) {
  return std::make_unique<TopicNetRows>(std::move(rows));
}

bool is_named_vw(const Source& file) { return ("." + file.file_name() + ".").find(".vw.") != std::string::npos; }

bool has_vowpal_wabbit_signs(const FileStart::Words& line) {
  const auto is_modality = [](std::string_view field) {
    return field.size() > 1 && field.starts_with('|') && !field.ends_with('|');
  };
  const auto is_weighted = [](std::string_view field) {
    return has_weight(field) && !parse_number(field.substr(0, field.find(':')));
  };
  return std::any_of(line.begin(), line.end() - 1, is_modality) ||
         3 * std::ranges::count_if(line, is_weighted) >= std::ssize(line);
}

// Almost any text parses as Vowpal Wabbit, so most lines need a positive sign of it.
bool is_vowpal_wabbit(const FileStart& start) {
  const std::string name = start.file.file_name();
  const bool is_named_so = std::ranges::count(split(name, "._-"), "vw") > 0 || name.find("vowpal") != std::string::npos;
  const auto marked = std::ranges::count_if(start.lines, has_vowpal_wabbit_signs);
  return marked > 0 && (is_named_so || 2 * marked >= std::ssize(start.lines));
}

bool is_topicnet(const FileStart& /*start*/, const TableStart& table) { return table.has_column("vw_text"); }

}  // namespace topicsmith
