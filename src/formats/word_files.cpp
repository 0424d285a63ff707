#include "topicsmith/formats/word_files.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {
namespace {

/// As in Snowball's lists, or after a # that is no hashtag.
std::string_view without_comment(std::string_view line) {
  for (const std::string_view word : split(line, " \t,;")) {
    if (word == "|" || (word.starts_with('#') && (word.size() == 1 || word.data() == line.data())))
      return line.substr(0, static_cast<std::size_t>(word.data() - line.data()));
  }
  return line;
}

/// In a line that is as wide as the header, an empty cell keeps its column. Elsewhere, several tabs only align.
std::vector<std::string> lemma_cells(std::string_view line, std::size_t width) {
  const std::size_t mark = line.find_first_of("\t,;");
  const char delimiter = mark == std::string_view::npos ? ' ' : line[mark];
  const bool has_columns = delimiter != ' ' && std::cmp_equal(std::ranges::count(line, delimiter) + 1, width);
  std::vector<std::string> cells;
  for (std::size_t begin = 0, end = 0; begin <= line.size(); begin = end + 1) {
    end = std::min(line.find(delimiter, begin), line.size());
    const bool is_index = end == 0 && mark == 0;  // pandas leaves its name empty
    if (end > begin || has_columns || is_index)
      cells.emplace_back(trim(trim_spaces(line.substr(begin, end - begin)), "\""));
  }
  return cells;
}

}  // namespace

std::vector<std::string> read_stop_words(const Source& source, Reading& reading) {
  std::vector<std::vector<std::string>> entries;  // between commas and line breaks
  LineReader lines(source, reading);
  while (const auto line = lines.next_filled()) {
    for (const std::string_view cell : split(without_comment(*line), "\t,;")) {
      std::vector<std::string>& entry = entries.emplace_back();
      for (const std::string_view word : split(cell, " ")) entry.emplace_back(trim(trim_spaces(word), "\"'[]"));
      std::erase(entry, "");
    }
  }
  // Where spaces divide a list, it has longer entries than phrases would be.
  const std::size_t longest_phrase = entries.size() == 1 ? 3 : 5;
  const auto with_over = [&](std::size_t size) {
    return static_cast<std::size_t>(
        std::ranges::count_if(entries, [&](const auto& entry) { return entry.size() > size; }));
  };
  const bool has_phrases =
      with_over(longest_phrase) == 0 && (entries.size() == 1 || 2 * with_over(2) <= entries.size());
  std::vector<std::string> words;
  for (const std::vector<std::string>& entry : entries) {
    if (has_phrases) words.push_back(join(entry, " "));
    if (!has_phrases) words.insert(words.end(), entry.begin(), entry.end());
  }
  if (has_phrases && 2 * with_over(1) > entries.size())
    reading.note(source.name +
                 ": words that stand together are left out as phrases. To leave out each, put commas between them");
  std::erase(words, "");
  if (words.empty()) throw InputError({source.name}, "there are no words");
  return words;
}

std::vector<std::pair<std::string, std::string>> read_lemmas(const Source& source, Reading& reading) {
  std::vector<std::pair<std::string, std::string>> pairs;
  LineReader lines(source, reading);
  std::size_t form = 0;
  std::size_t lemma = 1;
  std::size_t width = 0;  // of the header
  while (const auto line = lines.next_filled()) {
    const std::vector<std::string> cells = lemma_cells(*line, width);
    if (std::ranges::count(cells, "") == std::ssize(cells) || line->starts_with('#') || line->starts_with("sep="))
      continue;
    if (cells.size() <= std::max(form, lemma) || line->starts_with('{'))
      throw InputError(lines.place(), "the line is not a form and its lemma");
    const auto column = [&](std::string_view names) {
      return static_cast<std::size_t>(
          std::ranges::find_if(cells, [&](const std::string& cell) { return is_one_of(field_key(cell), names); }) -
          cells.begin());
    };
    if (pairs.empty() && column("lemma лемма") < cells.size() && field_key(cells[0]) != field_key(cells[1])) {
      width = cells.size();
      lemma = column("lemma лемма");
      form = column("form word token wordform форма словоформа слово");
      if (form == cells.size()) form = lemma == 0 ? 1 : lemma - 1;
    } else if (width == 0 || !cells[lemma].empty()) {
      pairs.emplace_back(cells[form], cells[lemma]);
    }
  }
  if (pairs.empty()) throw InputError({source.name}, "there are no lemmas");
  return pairs;
}

}  // namespace topicsmith
