#include "topicsmith/formats/tokens/word_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith {
namespace {

/// gensim writes a phrase with its spaces. Modalities would be few, and second words are many.
bool holds_phrases(std::span<const std::string> lines) {
  std::set<std::string_view> endings;
  std::size_t count = 0;
  for (const std::string_view line : lines) {
    if (line.find(' ') == std::string_view::npos) continue;
    endings.insert(line.substr(line.rfind(' ')));
    ++count;
  }
  return lines.size() > 20 && 4 * endings.size() > count;
}

}  // namespace

WordList::WordList(const std::optional<Source>& file, InputFormat format, Reading& reading) {
  if (!file) return;
  name_ = file->name;
  LineReader reader(*file, reading);
  std::vector<std::string> lines;
  while (const auto line = reader.next_filled()) {
    if (reader.place().line > lines.size() + 1) {
      throw InputError({file->name, lines.size() + 1}, "the line is blank, but a word's number is that of its line");
    }
    check_token(lines.emplace_back(trim(*line)), reader.place());
  }
  if (read_numbered(lines)) return;
  const bool with_modalities = format == InputFormat::kUci && !holds_phrases(lines);
  StringMap<std::size_t> seen;
  for (const std::string& line : lines) {
    const SourceLine place{file->name, words_.size() + 1};
    const auto fields = with_modalities ? split(line) : std::vector<std::string_view>{line};
    if (fields.size() > 2) throw InputError(place, quote(line) + " is not TOKEN or TOKEN MODALITY");
    Word& word = words_.emplace_back(unescape_token(fields[0]));
    if (fields.size() == 2) word.modality = unescape_token(fields[1]);
    if (const auto [first, is_new] = seen.try_emplace(word.modality + '\n' + word.text, place.line); !is_new) {
      throw InputError(place, fmt::format("{} is on line {} too", quote(line), first->second));
    }
  }
}

bool WordList::read_numbered(std::span<const std::string> lines) {
  if (lines.size() > 1 && parse_count(lines.front())) lines = lines.subspan(1);  // gensim's count of documents
  for (const std::size_t id_column : {0, 1}) {
    std::map<std::uint64_t, std::string_view> words;
    for (const std::string& line : lines) {
      const auto fields = split(line, line.find('\t') == std::string::npos ? " " : "\t");
      const auto id = fields.size() == 2 || fields.size() == 3 ? parse_count(fields[id_column]) : std::nullopt;
      if (!id || !words.emplace(*id, fields[1 - id_column]).second) break;
    }
    if (words.empty() || words.size() < lines.size() || words.begin()->first > 1 ||
        words.rbegin()->first - words.begin()->first >= words.size())
      continue;
    for (const auto& [id, text] : words) words_.push_back({std::string(text)});
    return true;
  }
  return false;
}

std::optional<std::uint64_t> WordList::size() const { return name_ ? std::optional(words_.size()) : std::nullopt; }

void WordList::check(std::uint64_t number, std::uint64_t first, const SourceLine& place) const {
  if (number < first) throw InputError(place, "there is a word 0. If words are numbered from 0, add ‹zero_based=true›");
  if (name_ && number - first >= words_.size()) {
    throw InputError(place, fmt::format("there is no word {}: {} has {}. Name the right vocabulary with ‹vocab›",
                                        number, *name_, count_of(words_.size(), "word")));
  }
}

void WordList::add_to(Record& record, std::uint64_t index, double count) const {
  if (name_) {
    add_shown_token(record, words_[index].modality, words_[index].text, count);
  } else {
    add_shown_token(record, kDefaultModality, std::to_string(index), count);
  }
}

std::optional<Source> find_word_list(const Source& counts, std::span<const Source> neighbours, Reading& reading) {
  const std::string name = counts.file_name();
  const std::string stem = std::filesystem::path(name).stem();
  const std::size_t docword = name.find("docword");
  const std::string twin =
      docword == std::string::npos ? "vocab." + stem + ".txt" : std::string(name).replace(docword, 7, "vocab");
  for (const std::string& wanted :
       {twin, name + ".vocab", stem + ".vocab", stem + "_wordids.txt", std::string("vocab.txt")}) {
    const auto found = std::ranges::find(neighbours, wanted, &Source::file_name);
    if (found != neighbours.end()) return *found;
  }
  const auto is_variant = [&](const Source& file) {
    return file.file_name().starts_with(std::filesystem::path(twin).stem().native() + "_");
  };
  if (std::ranges::count_if(neighbours, is_variant) != 1) return std::nullopt;
  const Source& variant = *std::ranges::find_if(neighbours, is_variant);
  reading.note(fmt::format("there is no {}, so the words are read from {}", twin, variant.name));
  return variant;
}

}  // namespace topicsmith
