#include "topicsmith/formats/usual_reading.h"

namespace topicsmith {

void remember_reading(const Reading& reading, bool is_first, UsualReading& usual) {
  const InputOptions& given = reading.options;
  const UsualReading& found = reading.found;
  if (is_first) {
    usual = {.format = found.format,
             .extension = found.extension,
             .id_prefix = given.id_prefix.value_or(""),
             .header = given.header.value_or(true),
             .quotes = given.quotes.value_or(true),
             .ids = given.ids.value_or(true),
             .zero_based = given.zero_based.value_or(false),
             .transpose = given.transpose.value_or(false)};
  }
  const auto learn = [](auto& known, const auto&... values) { ((known = known ? known : values), ...); };
  learn(usual.encoding, given.encoding);
  learn(usual.sheet, given.sheet);
  learn(usual.records, given.records, found.records);
  learn(usual.delimiter, given.delimiter, found.delimiter);
  learn(usual.date_order, given.date_order, found.date_order);
  if (usual.guessed_separators.empty()) learn(usual.list_separator, given.list_separator);
  usual.guessed_separators.insert(found.guessed_separators.begin(), found.guessed_separators.end());
  if (!usual.vocabulary && given.vocabulary)
    usual.vocabulary = given.vocabulary == "none" ? "none" : std::filesystem::absolute(*given.vocabulary).native();
}

}  // namespace topicsmith
