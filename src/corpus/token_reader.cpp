#include "topicsmith/corpus/token_reader.h"

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/phrases.h"

namespace topicsmith {

TokenReader::TokenReader(const Vocabulary& vocabulary, const AnalyzerSettings& settings, TextRole role)
    : vocabulary_(vocabulary),
      settings_(settings),
      role_(role),
      analyzer_(settings),
      splitter_(true, settings.edition) {}

std::vector<Occurrence> TokenReader::analyze(const Record& record, const Context& context, const Language* language) {
  std::vector<Occurrence> occurrences = analyzer_.analyze(record, context, language);
  for (const Spelling& spelling : std::span(analyzer_.spellings()).subspan(ids_.size())) {
    const auto modality = vocabulary_.find_modality(spelling.modality);
    ids_.push_back(modality ? vocabulary_.find(*modality, spelling.term.key) : std::nullopt);
    if (!ids_.back() && spelling.modality == kTextModality && settings_.has_other_stems())
      ids_.back() = find_by_older_stem(spelling.term.form);
    hashes_.push_back(hash_token(spelling.modality, spelling.term.key));
  }
  return occurrences;
}

// Releases of Snowball differ in how much they cut off, so the stored stem is the longest that starts the word.
std::optional<TokenId> TokenReader::find_by_older_stem(std::string_view form) const {
  const auto text = vocabulary_.find_modality(kTextModality);
  for (std::size_t size = form.size(); text && size >= std::max<std::size_t>(4, form.size() / 2); --size) {
    if (const auto id = vocabulary_.find(*text, form.substr(0, size))) return id;
  }
  return std::nullopt;
}

// A word that is unknown takes another language's stem. A few words say too little of their language, so those count
// under each stem that the corpus has.
void TokenReader::try_other_languages(const Record& record, std::vector<Occurrence>& words, const Context& context) {
  constexpr std::size_t kFewWords = 10;
  std::set<TokenId> others;
  for (const Language* language : analyzer_.rivals()) {
    const std::vector<Occurrence> variants = analyze(record, context, language);
    if (words.empty()) words = variants;  // they may be stop words in one language alone
    auto word = words.begin();
    for (const Occurrence& variant : variants) {
      while (word != words.end() && word->span.length > 0 && word->span.begin < variant.span.begin) ++word;
      if (word == words.end() || variant.span.length == 0) break;
      const std::optional<TokenId> id = ids_[variant.spelling];
      if (!id || word->span.begin != variant.span.begin) continue;
      if (!ids_[word->spelling]) *word = variant;
      if (id != ids_[word->spelling] && words.size() <= kFewWords) others.insert(*id);
    }
  }
  for (const TokenId id : others) add(id, 1);
}

KnownTokens TokenReader::read(const Record& record, const Context& context) {
  std::vector<Occurrence> occurrences = analyze(record, context);
  if (role_ == TextRole::kQuery) try_other_languages(record, occurrences, context);
  const std::vector<Spelling>& spellings = analyzer_.spellings();
  sequence_.clear();
  const Transaction* open = nullptr;
  for (const Occurrence& occurrence : occurrences) {
    const std::optional<TokenId> id = ids_[occurrence.spelling];
    note(id.has_value(), spellings[occurrence.spelling].term.form);
    if (occurrence.transaction != nullptr && occurrence.transaction != std::exchange(open, occurrence.transaction)) {
      found_.transactions.push_back({open->type, occurrence.weight});
    }
    if (id && occurrence.transaction != nullptr) found_.transactions.back().members.push_back(*id);
    if (id && occurrence.transaction == nullptr) add(*id, occurrence.weight);
    if (occurrence.span.length == 0 && record.is_prose) continue;  // from a field
    found_.sequence.push_back(id.value_or(kUnknownToken));
    found_.spans.push_back(occurrence.span);
    sequence_.push_back(hashes_[occurrence.spelling]);
    if (occurrence.span.begin < record.title_bytes) ++found_.title_tokens;
  }
  if (record.is_prose && settings_.prose) match_phrases(record, occurrences);
  if (record.is_prose && !settings_.prose) match_typed_tokens(record.text);
  for (TokenCount& cell : found_.counts) cell.count = static_cast<float>(totals_[cell.token]);
  totals_.clear();
  return std::exchange(found_, {});
}

std::optional<TokenId> TokenReader::find_in_any_modality(std::string_view token) const {
  for (ModalityId modality = 0; modality < vocabulary_.modalities().size(); ++modality) {
    if (const auto id = vocabulary_.find(modality, token)) return id;
  }
  return std::nullopt;
}

std::optional<TokenId> TokenReader::find_in_any_case(std::string_view token) {
  const std::string lower = unicode_lower(token);
  if (const auto id = find_in_any_modality(lower)) return id;
  if (!with_capitals_) {
    with_capitals_.emplace();
    for (const TokenId id : vocabulary_.with_capitals()) {
      const std::string key = unicode_lower(vocabulary_[id].key);
      if (!with_capitals_->find(key)) with_capitals_->add(key, id);
    }
  }
  return with_capitals_->find(lower);
}

// Nothing is known of how given tokens were made, so a typed one counts as it stands, or else as plain words.
void TokenReader::match_typed_tokens(std::string_view text) {
  const auto count = [&](std::optional<TokenId> id, std::string_view form) {
    if (id) add(*id, 1);
    found_.sequence.push_back(id.value_or(kUnknownToken));
    found_.spans.push_back(
        {static_cast<std::uint32_t>(form.data() - text.data()), static_cast<std::uint32_t>(form.size())});
    const Token token = id ? vocabulary_[*id] : Token{.key = form};
    sequence_.push_back(hash_token(vocabulary_.modalities()[token.modality], token.key));
    note(id.has_value(), form);
  };
  for (const std::string_view piece : split(text)) {
    if (const auto id = find_in_any_modality(piece)) {
      count(id, piece);
      continue;
    }
    splitter_.split(piece, [&](std::string_view word) {
      const auto id = find_in_any_modality(word);
      count(id ? id : find_in_any_case(word), word);
    });
  }
}

void TokenReader::match_phrases(const Record& record, std::span<const Occurrence> words) {
  const auto phrases = vocabulary_.find_modality(kPhraseModality);
  if (!phrases) return;
  std::string key;
  for (std::size_t first = 0; first < words.size(); ++first) {
    key = analyzer_.spellings()[words[first].spelling].term.key;
    for (std::size_t next = first + 1; next < std::min(first + kMaxPhraseWords, words.size()); ++next) {
      if (!are_adjacent(record.text, record.title_bytes, words[next - 1].span, words[next].span)) break;
      key.append(1, ' ').append(analyzer_.spellings()[words[next].spelling].term.key);
      if (const auto id = vocabulary_.find(*phrases, key)) add(*id, 1);
    }
  }
}

void TokenReader::add(TokenId token, float weight) {
  double& total = totals_[token];
  if (total == 0) found_.counts.push_back({token, 0});
  total += weight;
}

void TokenReader::note(bool known, std::string_view form) {
  constexpr std::size_t kExamples = 10;
  ++(known ? found_.coverage.known : found_.coverage.unknown);
  std::vector<std::string>& examples = found_.coverage.unknown_examples;
  if (!known && examples.size() < kExamples && std::ranges::find(examples, form) == examples.end())
    examples.emplace_back(form);
}

}  // namespace topicsmith
