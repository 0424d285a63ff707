#include "topicsmith/profiles/typed_purchases.h"

#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

/// The code of that name, or else all whose names hold it.
std::vector<std::string> codes_named(const std::string& wanted, const Dictionary& dictionary) {
  std::vector<std::string> found;
  for (std::size_t row = 0; row < dictionary.rows(0).end && !wanted.empty(); ++row) {
    const std::string code(dictionary.tokens()[row].key);
    const std::string name = fold_case(code);
    if (name == wanted) return {code};
    if (name.find(wanted) != std::string::npos) found.push_back(code);
  }
  return found;
}

}  // namespace

Record as_purchases(Record record, const Dictionary& dictionary, const Profiling& profiling) {
  const std::string typed = std::exchange(record.text, {});
  for (const std::string_view piece : split(typed, ",;\n")) {
    std::vector<std::string> codes = codes_named(fold_case(trim(piece)), dictionary);
    if (codes.empty()) record.text.append(piece).append(" ");
    for (std::string& code : codes)
      record.tokens.push_back({std::move(code), record.modality_index(profiling.main_modality())});
  }
  return record;
}

}  // namespace topicsmith
