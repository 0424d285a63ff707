#include "topicsmith/store/erased_words.h"

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

/// Visits each word as it is written, and its key. A pair comes after its first character and before its second.
void for_each_word(std::string_view text, FunctionRef<void(std::string_view word, const std::string& key)> visit) {
  std::string_view unspaced;  // the last word, if it was such a character
  for_each_text_word(text, [&](std::string_view word) {
    const bool is_unspaced = static_cast<unsigned char>(word[0]) >= 0xE0 && shape_of(word) == WordShape::kUnspaced;
    if (is_unspaced && !unspaced.empty() && unspaced.end() == word.begin()) {
      const std::string_view pair(unspaced.begin(), word.end());
      visit(pair, std::string(pair));
    }
    unspaced = is_unspaced ? word : "";
    visit(word, std::string(without_acronym_mark(text_key(word))));
  });
}

void add_words(std::string_view text, std::unordered_set<std::uint64_t>& words) {
  for_each_word(text, [&](std::string_view /*word*/, const std::string& key) { words.insert(hash_bytes(key)); });
}

void add_words(const Document& document, std::unordered_set<std::uint64_t>& words) {
  const std::string fields = document.fields();
  for (const std::string& text : {std::string(document.id()), document.text(), fields}) add_words(text, words);
  if (fields.find('\\') == std::string::npos) return;  // escapes hide where words start
  for (const Cell& cell : parse_json_object(fields).cells) {
    for (const std::string& value : cell.values) add_words(value, words);
  }
}

bool has_word(std::string_view text, FunctionRef<bool(const std::string& key)> is_wanted) {
  bool found = false;
  for_each_word(text, [&](std::string_view /*word*/, const std::string& key) { found = found || is_wanted(key); });
  return found;
}

std::string with_words_replaced(std::string_view text, FunctionRef<bool(const std::string& key)> goes,
                                std::string_view replacement) {
  std::string result;
  std::size_t done = 0;
  for_each_word(text, [&](std::string_view word, const std::string& key) {
    if (!goes(key)) return;
    const auto begin = static_cast<std::size_t>(word.data() - text.data());
    if (begin > done || done == 0) result.append(text.substr(done, begin - done)).append(replacement);
    done = begin + word.size();
  });
  return result.append(text.substr(done));
}

}  // namespace

void ErasedWords::add_erased(const Corpus& documents) {
  for (std::size_t d = 0; d < documents.size(); ++d) {
    add_words(documents[d], erased_);
    ids.emplace(documents[d].id());
  }
}

void ErasedWords::add_erased(std::string_view text) { add_words(text, erased_); }

void ErasedWords::add_kept(const Corpus& documents, const Context& context) {
  for (std::size_t d = 0; d < documents.size(); ++d) {
    if (d % 1024 == 0) context.report("Reading the words that stay", ratio(d, documents.size()));
    add_words(documents[d], kept_);
  }
}

void ErasedWords::add_kept(const Vocabulary& vocabulary) {
  for (std::size_t id = 0; id < vocabulary.size(); ++id) {
    add_words(vocabulary[id].key, kept_);
    add_words(vocabulary[id].form, kept_);
  }
}

void ErasedWords::add_lost(std::string_view text) {
  for_each_word(text, [&](std::string_view /*word*/, const std::string& key) {
    if (!kept_.contains(hash_bytes(key))) lost_.insert(hash_bytes(key));
  });
}

bool ErasedWords::is_lost_word(const std::string& key) const {
  constexpr std::size_t kShortestStem = 4;
  if (kept_.contains(hash_bytes(key))) return false;
  for (std::size_t size = std::min(kShortestStem, key.size()); size <= key.size(); ++size) {
    if (lost_.contains(hash_bytes(std::string_view(key).substr(0, size)))) return true;
  }
  return erased_.contains(hash_bytes(key));
}

bool ErasedWords::is_erased_word(const std::string& key) const {
  if (lost_are_erased_) return is_lost_word(key);
  return erased_.contains(hash_bytes(key)) && !kept_.contains(hash_bytes(key));
}

bool ErasedWords::has_erased(std::string_view text) const {
  return has_word(text, [&](const std::string& key) { return is_erased_word(key); });
}

bool ErasedWords::has_lost(std::string_view text) const {
  return has_word(text, [&](const std::string& key) { return is_lost_word(key); });
}

bool ErasedWords::is_kept(std::string_view text) const {
  return !has_word(text, [&](const std::string& key) { return !kept_.contains(hash_bytes(key)); });
}

std::string ErasedWords::blanked(std::string_view text) const {
  const auto goes = [&](const std::string& key) {
    return key.size() > (parse_count(key) ? 3 : 2) && (is_erased_word(key) || lost_.contains(hash_bytes(key)));
  };
  return with_words_replaced(text, goes, "…");
}

std::string ErasedWords::shortened(std::string_view name) const {
  if (!has_lost(name)) return std::string(name);
  const std::string rest = with_words_replaced(name, [&](const std::string& key) { return is_lost_word(key); }, "");
  std::vector<std::string> terms;
  for (const std::string_view term : split(rest, ",")) {
    const std::vector<std::string_view> words = split(trim(term, " -'."));
    if (!text_words(term).empty()) terms.push_back(join(std::vector<std::string>(words.begin(), words.end()), " "));
  }
  return join(terms);
}

}  // namespace topicsmith
