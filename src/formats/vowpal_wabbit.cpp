#include "topicsmith/formats/vowpal_wabbit.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

bool is_separator(char c) { return c == ' ' || c == '\t'; }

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
  if (*weight < 0) throw InputError(place, quote(field) + " has a negative weight");
  return {field.substr(0, colon), *weight};
}

void add_token(std::string_view field, const Weighted& modality, Record& record) {
  const Weighted token = parse_weighted(field, record.place);
  const double weight = token.weight * modality.weight;
  if (weight > kMaxTokenWeight) throw InputError(record.place, quote(field) + " weighs more than the limit of 1e12");
  if (token.name.size() > kMaxTokenBytes) {
    throw InputError(record.place, fmt::format("token {} is longer than {} bytes", quote(field), kMaxTokenBytes));
  }
  if (weight < std::numeric_limits<float>::min()) return;
  record.tokens.push_back({std::string(token.name), record.modality_index(modality.name), static_cast<float>(weight),
                           static_cast<std::uint32_t>(field.data() - record.text.data())});
}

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
      record_.transactions.push_back({std::string(type_), tokens});
    }
  }

  Record& record_;
  std::string_view type_ = kDefaultTransaction;
  std::size_t pending_ = 0;
};

}  // namespace

Record parse_vowpal_wabbit(std::string_view line, const SourceLine& place) {
  if (line.find('\r') != std::string_view::npos) {
    throw InputError(place, "there is a carriage return inside the line. Save the file with LF or CRLF line ends");
  }
  const std::string_view id(line.begin(), std::ranges::find_if(line, is_separator));
  if (id.starts_with('|')) {
    throw InputError(place, "the line starts with the modality " + quote(id) +
                                ", but the document's id must come first. Put an id or a space before it");
  }
  Record record{.place = place, .id = std::string(id), .text = std::string(trim(line.substr(id.size())))};
  record.is_prose = false;

  const std::string_view text = record.text;
  Weighted modality{kDefaultModality};
  TransactionMarks transactions(record);
  for (const auto* begin = text.begin(); begin != text.end();) {
    const std::string_view field(begin, std::find_if(begin, text.end(), is_separator));
    if (field.starts_with("||")) {
      if (field == "||") {
        transactions.close_together();
      } else {
        transactions.switch_type(field.substr(2));
      }
      modality = {kDefaultModality};
    } else if (field.starts_with('|')) {
      modality = parse_weighted(field, place);
      modality.name = modality.name == "|" ? kDefaultModality : modality.name.substr(1);
    } else {
      add_token(field, modality, record);
    }
    begin = std::find_if_not(field.end(), text.end(), is_separator);
  }
  transactions.close_singly();
  return record;
}

}  // namespace topicsmith
