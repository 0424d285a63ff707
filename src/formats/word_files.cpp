#include "topicsmith/formats/word_files.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

std::vector<std::string> read_stop_words(const Source& source, Reading& reading) {
  std::vector<std::string> words;
  LineReader lines(source, reading);
  while (const auto line = lines.next_filled()) {
    for (const std::string_view word : split(*line, " \t,;")) {
      if (word == "|" || (word.starts_with('#') && (word.size() == 1 || word.data() == line->data()))) break;
      words.emplace_back(trim(trim_spaces(word), "\"'[]"));
    }
  }
  std::erase(words, "");
  if (words.empty()) throw InputError({source.name}, "there are no words");
  return words;
}

std::vector<std::pair<std::string, std::string>> read_lemmas(const Source& source, Reading& reading) {
  std::vector<std::pair<std::string, std::string>> pairs;
  LineReader lines(source, reading);
  bool lemma_first = false;
  while (const auto line = lines.next_filled()) {
    const std::size_t mark = line->find_first_of("\t,;");
    std::vector<std::string_view> cells = split(*line, mark == std::string_view::npos ? " " : line->substr(mark, 1));
    for (std::string_view& cell : cells) cell = trim(trim_spaces(cell), "\"");
    std::erase(cells, "");
    if (cells.empty() || line->starts_with('#') || line->starts_with("sep=")) continue;
    if (cells.size() < 2) throw InputError(lines.place(), "the line is not a form and its lemma");
    const auto is_lemma = [](std::string_view cell) { return is_one_of(field_key(cell), "lemma лемма"); };
    if (pairs.empty() && is_lemma(cells[0]) != is_lemma(cells[1])) {  // a header
      lemma_first = is_lemma(cells[0]);
    } else {
      pairs.emplace_back(cells[lemma_first ? 1 : 0], cells[lemma_first ? 0 : 1]);
    }
  }
  if (pairs.empty()) throw InputError({source.name}, "there are no lemmas");
  return pairs;
}

}  // namespace topicsmith
