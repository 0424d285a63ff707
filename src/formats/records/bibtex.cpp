#include "topicsmith/formats/records/bibtex.h"

#include <algorithm>
#include <map>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/records/latex.h"

namespace topicsmith {
namespace {

/// The offset of the bracket in a text that starts as "@article{" does; 0 for any other.
std::size_t entry_bracket(std::string_view text) {
  if (!text.starts_with('@')) return 0;
  const std::string lower = ascii_lower(text.substr(0, 40));
  const std::size_t end = lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
  const std::size_t at = lower.find_first_not_of(" \t", end);
  return end > 2 && at != std::string::npos && (lower[at] == '{' || lower[at] == '(') ? at : 0;
}

/// The first place outside braces where one of the signs stands.
std::size_t find_outside_braces(std::string_view text, std::string_view signs, std::size_t from = 0) {
  int depth = 0;
  for (std::size_t i = from; i < text.size(); ++i) {
    if (depth == 0 && signs.find(text[i]) != std::string_view::npos) return i;
    depth += static_cast<int>(text[i] == '{') - static_cast<int>(text[i] == '}');
    // A backslash at the end of a value, as in a Windows path, escapes nothing.
    if (text[i] == '\\' && !text.substr(i + 1).starts_with("},\n")) ++i;
  }
  return std::string_view::npos;
}

/// "Ludwig van Beethoven" becomes "van Beethoven, Ludwig", as the other formats write names.
std::string surname_first(std::span<const std::string> words) {
  if (words.size() == 1 || std::ranges::any_of(words, [](const std::string& word) { return word.ends_with(','); }))
    return latex_to_text(join(words, " "));
  const auto is_particle = [](const std::string& word) { return word[0] >= 'a' && word[0] <= 'z'; };
  const auto surname = std::find_if(words.begin() + 1, words.end() - 1, is_particle);
  return latex_to_text(join({surname, words.end()}, " ") + ", " + join({words.begin(), surname}, " "));
}

std::vector<std::string> bibtex_names(std::string_view text) {
  std::vector<std::string> names;
  std::vector<std::string> words;
  const auto end_name = [&] {
    if (!words.empty() && words != std::vector<std::string>{"others"}) names.push_back(surname_first(words));
    words.clear();
  };
  while (!(text = trim(text)).empty()) {
    const std::size_t end = find_outside_braces(text, " \t\n,");
    const std::string_view word = text.substr(0, end < text.size() && text[end] == ',' ? end + 1 : end);
    text.remove_prefix(word.size());
    if (word == "and" || word == "AND") {
      end_name();
    } else {
      words.emplace_back(word);
    }
  }
  end_name();
  return names;
}

class BibtexEntries : public Stream<Reference> {
 public:
  BibtexEntries(LineReader& text, Reading& reading) : text_(text), reading_(reading) {}

  std::optional<Reference> next() override {
    while (find_entry()) {
      const std::size_t bracket = entry_bracket(rest_);
      const std::string type = ascii_lower(trim(rest_.substr(1, bracket - 1)));
      const char close = rest_[bracket] == '{' ? '}' : ')';
      rest_.remove_prefix(bracket + 1);
      if (type == "comment" || type == "preamble") continue;
      const std::string key = type == "string" ? "" : take_key();
      if (!take_fields(close))
        reading_.note(place_.describe() + ": the entry's braces or commas are wrong, so some of it may be missing");
      if (type != "string") return reference_of(key, type);
      for (auto& [name, value] : fields_) strings_[name] = utf8_prefix(value, kMaxStringBytes);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kMaxStringBytes = 4096;  // or strings made of strings could grow without end

  /// Reads up to the next line that opens an entry, so that a brace left open ends there.
  bool read_block() {
    block_ = std::exchange(next_line_, "");
    place_ = text_.place();
    while (const auto line = text_.next()) {
      if (entry_bracket(trim(*line)) > 0) {
        next_line_.assign(*line).append(1, '\n');
        break;
      }
      if (block_.size() > kMaxItemBytes) throw InputError(place_, "the entry is over the limit of 256 MB");
      // A line of an abstract may well start with a percent sign.
      const bool is_comment = trim(*line).starts_with('%') && line->find_first_of("=@") != std::string_view::npos;
      if (!is_comment) block_.append(*line).append(1, '\n');
    }
    rest_ = block_;
    return !block_.empty() || !next_line_.empty();
  }

  bool find_entry() {
    while (entry_bracket(rest_) == 0) {
      if (rest_.empty() && !read_block()) return false;
      if (entry_bracket(rest_) == 0) rest_.remove_prefix(std::min(rest_.find('@', 1), rest_.size()));
    }
    return true;
  }

  /// Empty if the fields come at once.
  std::string take_key() {
    const std::size_t end = std::min(rest_.find_first_of(",=}@"), rest_.size());
    if (rest_.substr(end).starts_with('=')) return "";
    return std::string(trim(std::exchange(rest_, rest_.substr(end)).substr(0, end)));
  }

  void pass(std::string_view signs) { rest_.remove_prefix(std::min(rest_.find_first_not_of(signs), rest_.size())); }

  /// Whether they were well formed.
  bool take_fields(char close) {
    fields_.clear();
    is_whole_ = true;
    expanded_ = 0;
    for (pass(", \t\n"); !rest_.starts_with(close); pass(", \t\n")) {
      if (rest_.empty()) return false;
      const std::size_t end = std::min(rest_.find_first_of("={}\n"), rest_.size() - 1);
      const std::string name = ascii_lower(trim(rest_.substr(0, end)));
      const bool is_field = rest_[end] == '=';
      rest_.remove_prefix(end + 1);
      if (is_field) {
        fields_.try_emplace(name, take_value());
      } else if (!name.starts_with('%')) {
        is_whole_ = false;
      }
    }
    return is_whole_;
  }

  /// Pieces in braces or quotation marks, numbers and the names of strings, with # between them.
  std::string take_value() {
    std::string value;
    do {
      pass("# \t\n");
      value += rest_.starts_with('{') || rest_.starts_with('"') ? take_enclosed() : take_word();
      pass(" \t\n");
    } while (rest_.starts_with('#'));
    return value;
  }

  std::string_view take_enclosed() {
    const char close = rest_[0] == '{' ? '}' : '"';
    std::size_t end = is_whole_ ? find_outside_braces(rest_, {&close, 1}, 1) : std::string_view::npos;
    // With a brace too many, the value would swallow the other fields and the entry's own closing brace.
    if (end == std::string_view::npos || trim(rest_.substr(end + 1)).empty()) {
      is_whole_ = false;
      end = std::min(rest_.find(std::string{close, ',', '\n'}), rest_.size());
    }
    const std::string_view value = rest_.substr(1, end - 1);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return value;
  }

  std::string_view take_word() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(",#}) \t\n"));
    rest_.remove_prefix(word.size());
    const auto found = strings_.find(ascii_lower(word));
    if (found == strings_.end() || expanded_ > 16 * kMaxStringBytes) return word;
    expanded_ += found->second.size();
    return found->second;
  }

  /// As written, from the first of the names that the entry has.
  [[nodiscard]] std::string_view field(std::string_view names) const {
    for (const std::string_view name : split(names)) {
      const auto found = fields_.find(std::string(name));
      if (found != fields_.end() && !found->second.empty()) return found->second;
    }
    return "";
  }

  [[nodiscard]] Reference reference_of(const std::string& key, const std::string& type) const {
    Reference reference{.place = place_,
                        .id = key,
                        .title = latex_to_text(field("title booktitle")),
                        .abstract = latex_to_text(field("abstract abstractnote")),
                        .authors = bibtex_names(field("author editor")),
                        .year = std::string(field("year date")),
                        .journal = latex_to_text(field("journal journaltitle booktitle")),
                        .doi = std::string(trim(field("doi"), "{} ")),
                        .type = type};
    std::erase(reference.doi, '\\');
    for (const std::string_view name : split("author_keywords keywords keyword keywords-plus")) {
      const std::string words = latex_to_text(field(name));
      add_items(words, words.find(';') == std::string::npos ? "," : ";", reference.keywords);
    }
    return reference;
  }

  LineReader& text_;
  Reading& reading_;
  std::string block_;
  std::string_view rest_;  // of the block
  std::string next_line_;
  SourceLine place_;
  std::map<std::string, std::string> strings_;
  std::map<std::string, std::string> fields_;  // of the entry
  std::size_t expanded_ = 0;                   // its bytes that came from strings
  bool is_whole_ = true;
};

}  // namespace

bool is_bibtex(std::string_view start) {
  int other_lines = 0;  // as Scopus puts its name and the date first
  for (const std::string_view line : split(start.substr(0, 8192), "\r\n")) {
    if (entry_bracket(trim(line)) > 0) {
      // A tweet may start with @name (…) too.
      const std::string_view entry = start.substr(static_cast<std::size_t>(line.begin() - start.begin()), 2000);
      return entry.find('=') != std::string_view::npos && entry.find('{') < 40;
    }
    if (!trim(line).starts_with('%') && ++other_lines > 5) break;
  }
  return false;
}

std::unique_ptr<Stream<Reference>> read_bibtex(LineReader& text, Reading& reading) {
  return std::make_unique<BibtexEntries>(text, reading);
}

}  // namespace topicsmith
