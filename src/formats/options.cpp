#include "topicsmith/formats/options.h"

#include <algorithm>
#include <array>
#include <utility>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

struct FormatName {
  std::string_view names;
  std::string_view description;
};

// In the order of InputFormat.
constexpr auto kFormatNames = std::to_array<FormatName>({
    {"jsonl json", "JSON"},
    {"csv tsv", "a table"},
    {"lines", "one document a line"},
    {"text", "one document a file"},
    {"mallet", "MALLET's line format"},
    {"vw", "Vowpal Wabbit text"},
    {"topicnet", "a TopicNet data set"},
    {"uci", "a UCI bag of words"},
    {"mm", "a Matrix Market file"},
    {"lda-c ldac", "an LDA-C file"},
    {"batches", "BigARTM batches"},
    {"transactions", "transactions"},
    {"", "token lists"},
    {"dictionary", "a BigARTM dictionary"},
    {"cooc", "a co-occurrence file"},
    {"model phi", "a model"},
});

}  // namespace

InputFormat parse_input_format(std::string_view name) {
  std::vector<std::string> choices;
  for (std::size_t i = 0; i < kFormatNames.size(); ++i) {
    if (is_one_of(ascii_lower(name), kFormatNames[i].names)) return static_cast<InputFormat>(i);
    if (!kFormatNames[i].names.empty()) choices.emplace_back(split(kFormatNames[i].names).front());
  }
  throw UsageError("unknown format " + quote(name) + "; choose one of " + join(choices));
}

DateOrder parse_date_order(std::string_view name) { return Choices<DateOrder>{"date order", "dmy mdy"}.parse(name); }

char parse_delimiter(std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text.size() != 1) throw UsageError("--delimiter takes one character, or tab");
  return text[0];
}

std::string_view describe(InputFormat format) { return kFormatNames.at(static_cast<std::size_t>(format)).description; }

void Reading::note(std::string text) {
  constexpr std::size_t kMaxNotes = 30;
  if (notes.size() == kMaxNotes) notes.emplace_back("further notes are left out");
  if (notes.size() < kMaxNotes && std::ranges::count(notes, text) == 0) notes.push_back(std::move(text));
}

}  // namespace topicsmith
