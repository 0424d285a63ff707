#include "topicsmith/search/respelling.h"

#include <algorithm>
#include <tuple>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/accented_words.h"
#include "topicsmith/search/minor_words.h"
#include "topicsmith/search/nearest_word.h"
#include "topicsmith/text/english_variants.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

struct SpelledToken {
  std::string word;
  TokenId token;
};

/// The text must have the variant's root, since a stem alone says too little: that of organization is organ's too.
std::vector<SpelledToken> variants_in_use(const IndexedCorpus& indexed, std::string_view word, TokenReader& words,
                                          const Context& context) {
  std::vector<SpelledToken> used;
  if (!indexed.analyzer.prose || indexed.analyzer.language == "none") return used;
  for (EnglishVariant& variant : english_variants(ascii_lower(word))) {
    const std::vector<TokenId> tokens = words.read({.text = variant.word}, context).sequence;
    if (tokens.size() != 1 || tokens[0] == kUnknownToken) continue;
    const WordPattern root{variant.word.substr(0, variant.root), WordPattern::Match::kPrefix};
    if (indexed.text->get(context).occurrences(root) > 0) used.push_back({std::move(variant.word), tokens[0]});
  }
  return used;
}

/// Each token once. A word may have parts, as l'ecole does. This is not worth making an index in memory for.
std::vector<SpelledToken> accents_in_use(const IndexedCorpus& indexed, std::string_view word, TokenReader& words,
                                         const Context& context) {
  std::vector<SpelledToken> used;
  if (!indexed.analyzer.prose || !indexed.text->is_stored()) return used;
  const TextIndex& index = indexed.text->get(context);
  for (const std::string_view part : text_words(word)) {
    if (shape_of(part) != WordShape::kLetters) continue;
    const WordPattern pattern = as_written(part, /*is_stop_word=*/false, index);
    if (pattern.match == WordPattern::Match::kAcronym) continue;
    for (const std::string& key : accented_words(index, pattern.key)) {
      std::string whole(word.begin(), part.begin());
      whole.append(key).append(part.end(), word.end());
      const std::vector<TokenId> tokens = words.read({.text = whole}, context).sequence;
      if (tokens.size() != 1 || tokens[0] == kUnknownToken) continue;
      if (std::ranges::count(used, tokens[0], &SpelledToken::token) == 0) used.push_back({std::move(whole), tokens[0]});
    }
  }
  return used;
}

WordContext neighbours_of(std::string_view word, const WordingPattern& words) {
  const auto own = std::ranges::find(words, WordPattern::of(word));
  if (own == words.end()) return {};
  return {own == words.begin() ? "" : own[-1].key, own + 1 == words.end() ? "" : own[1].key};
}

std::optional<std::string> correction_of(const IndexedCorpus& indexed, std::string_view word,
                                         const WordContext& neighbours, TokenReader& words, const Context& context) {
  const std::string key = text_key(word);
  if (shape_of(word) != WordShape::kLetters || key.ends_with(kAcronymMark)) return std::nullopt;
  const std::vector<TokenId> tokens = words.read({.text = std::string(word)}, context).sequence;
  if (tokens.size() != 1) return std::nullopt;
  const bool has_stem = tokens[0] != kUnknownToken;
  if ((has_stem && !indexed.text->is_stored()) || !variants_in_use(indexed, word, words, context).empty() ||
      !accents_in_use(indexed, word, words, context).empty())
    return std::nullopt;
  const TextIndex& index = indexed.text->get(context);
  std::optional<std::string> nearest =
      index.occurrences({key}) > 0 ? std::nullopt : nearest_word(index, key, neighbours);
  // A known stem mostly means another form of a word. But that of "goverment" is only "governess"'s.
  constexpr double kFarCommoner = 8;
  if (nearest && has_stem &&
      static_cast<double>(index.occurrences({*nearest})) < kFarCommoner * indexed.vocabulary[tokens[0]].tf)
    return std::nullopt;
  return nearest;
}

}  // namespace

std::vector<Correction> correct_slips(const IndexedCorpus& indexed, Clause& query, TokenReader& words,
                                      const Context& context) {
  std::vector<Correction> corrections;
  if (!indexed.analyzer.prose) return corrections;
  const WordingPattern typed = wording_pattern(wanted_text(query));
  Clause::for_each_wanted(query, [&](Clause& clause) {
    if (clause.kind != Clause::Kind::kWord || clause.is_prefix()) return;
    std::string corrected;
    std::string_view rest = clause.text;
    for (const std::string_view word : text_words(clause.text)) {
      const std::optional<std::string> used = correction_of(indexed, word, neighbours_of(word, typed), words, context);
      if (!used) continue;
      corrected.append(rest.begin(), word.begin()).append(*used);
      rest = {word.end(), rest.end()};
      corrections.push_back({std::string(word), *used});
    }
    clause.text = corrected.append(rest);
  });
  return corrections;
}

std::string commonest_completion(const TextIndex& index, const WordPattern& prefix) {
  std::pair<std::uint64_t, std::string> best;
  for (const auto& piece : index.pieces()) {
    const Range words = piece->words_of(prefix);
    std::pair<std::uint64_t, std::string_view> own;
    for (std::size_t word = words.begin; word < words.end; ++word)
      own = std::max(own, {piece->occurrences({word, word + 1}), piece->key(word)});
    const std::string key(without_acronym_mark(own.second));
    if (const std::uint64_t count = index.occurrences({key}); count > best.first) best = {count, key};
  }
  return best.second;
}

std::vector<TokenId> tokens_of_word(const IndexedCorpus& indexed, const std::string& word, TokenReader& words,
                                    const Context& context) {
  std::vector<TokenId> tokens;
  const KnownTokens own = words.read({.text = word}, context);
  for (const TokenCount& cell : own.counts) tokens.push_back(cell.token);
  for (const std::string_view bare : text_words(word)) {
    for (const SpelledToken& variant : variants_in_use(indexed, bare, words, context)) tokens.push_back(variant.token);
  }
  if (own.sequence.empty()) return tokens;  // the stop word "the" is not thé
  for (const SpelledToken& accented : accents_in_use(indexed, word, words, context)) tokens.push_back(accented.token);
  return tokens;
}

CommonSpelling common_spelling(const IndexedCorpus& indexed, std::string_view text, const KnownTokens& tokens,
                               bool is_typed, TokenReader& words, const Context& context) {
  CommonSpelling common;
  std::size_t copied = 0;
  const auto idf = [&](TokenId token) { return indexed.words.weights().idf(WordModel::kBm25, token); };
  for (std::size_t i = 0; i < tokens.spans.size(); ++i) {
    const Span span = tokens.spans[i];
    if (span.begin < copied || span.end() > text.size()) continue;
    const std::string_view word = text.substr(span.begin, span.length);
    std::vector<SpelledToken> spellings = variants_in_use(indexed, word, words, context);
    const auto is_own = [&](const SpelledToken& other) { return other.token == tokens.sequence[i]; };
    std::erase_if(spellings, is_own);
    const bool by_accents = is_typed && spellings.empty();
    if (by_accents) {
      spellings = accents_in_use(indexed, word, words, context);
      std::erase_if(spellings, is_own);
    }
    if (spellings.empty()) continue;
    if (tokens.sequence[i] != kUnknownToken) spellings.push_back({std::string(word), tokens.sequence[i]});
    std::ranges::sort(spellings, {}, [&](const SpelledToken& one) {
      return std::tuple(by_accents && !is_own(one), idf(one.token), one.token);
    });
    common.text.append(text.substr(copied, span.begin - copied)).append(spellings[0].word);
    copied = span.end();
    for (const SpelledToken& other : std::span(spellings).subspan(1))
      common.others.push_back(
          {other.token, std::min(1.0F, static_cast<float>(idf(spellings[0].token) / idf(other.token)))});
  }
  common.text.append(text.substr(copied));
  return common;
}

}  // namespace topicsmith
