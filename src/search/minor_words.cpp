#include "topicsmith/search/minor_words.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostWords = 64;
constexpr std::size_t kFewWords = 3;  // so few are chosen with care, and are no sentence

struct QueryWord {
  std::string_view text;
  std::string_view gap;          // before it
  std::optional<TokenId> token;  // that it is part of; kUnknownToken for one that the vocabulary lacks
  WordShape shape;
  bool is_minor = false;

  [[nodiscard]] bool is_known() const { return token && token != kUnknownToken; }
  [[nodiscard]] bool has_capital() const { return unicode_lower(text) != text; }
  [[nodiscard]] bool is_acronym() const { return text_key(text).ends_with(kAcronymMark); }
  [[nodiscard]] bool starts_sentence() const { return gap.find_first_of(".!?:\n") != std::string_view::npos; }
};

std::vector<QueryWord> query_words(std::string_view text, const KnownTokens& tokens) {
  std::vector<QueryWord> words;
  std::size_t token = 0;
  for_each_text_word(text, [&](std::string_view word) {
    if (words.size() > kMostWords) return;
    const auto begin = static_cast<std::size_t>(word.data() - text.data());
    while (token < tokens.spans.size() && tokens.spans[token].end() <= begin) ++token;
    const bool is_in_token = token < tokens.spans.size() && tokens.spans[token].begin < begin + word.size();
    words.push_back({word, words.empty() ? "\n" : std::string_view(words.back().text.end(), word.begin()),
                     is_in_token ? std::optional(tokens.sequence[token]) : std::nullopt, shape_of(word)});
  });
  return words;
}

/// Capitals tell nothing in a headline, where every word has one.
bool is_minor(const QueryWord& word, bool are_few, bool capitals_tell) {
  if (word.shape == WordShape::kClitic) return false;
  if (capitals_tell && word.is_acronym()) return true;
  if (word.token) return !word.is_known();
  if (word.shape == WordShape::kWithDigits || word.shape == WordShape::kEmoji) return true;
  if (word.shape == WordShape::kLetter && (are_few || !is_one_of(text_key(word.text), "a i y а в и к о с у я")))
    return true;
  return capitals_tell && word.has_capital() && !word.starts_sentence() && word.text != "I";
}

class MinorWords {
 public:
  MinorWords(const IndexedCorpus& indexed, bool has_tokens, const Context& context)
      : indexed_(indexed), has_tokens_(has_tokens), context_(context) {}

  void add_pair(const QueryWord& first, const QueryWord& second) {
    const std::string_view text(first.text.begin(), second.text.end());
    add(text, Literal::Kind::kPair, with_code_spellings({in_any_form(first), in_any_form(second)}));
  }

  void add_word(const QueryWord& word) {
    const WordPattern pattern = as_written(word.text, !word.token, index());
    if (word.is_known() && pattern.match != WordPattern::Match::kAcronym) return;
    // One that most documents have would cost much and tell little.
    constexpr std::uint64_t kCheap = 100'000;
    const bool is_common = index().occurrences(pattern) > std::max(kCheap, index().documents() / 4);
    if (!is_common || (!has_tokens_ && found.empty()))
      add(word.text, Literal::Kind::kWord, with_code_spellings({pattern}));
  }

  /// A token such as IL17 has its own postings, but not those of IL-17.
  void add_other_spellings(const QueryWord& word) {
    std::vector<WordingPattern> patterns = with_code_spellings({WordPattern::of(word.text)});
    patterns.erase(patterns.begin());
    if (!patterns.empty()) add(word.text, Literal::Kind::kWord, std::move(patterns));
  }

  /// Chinese has no spaces, so a word may lie within a longer one.
  void add_unspaced(std::string_view token) {
    if (shape_of(token) == WordShape::kUnspaced) add(token, Literal::Kind::kPair, {wording_pattern(token)});
  }

  std::vector<Literal> found;

 private:
  [[nodiscard]] const TextIndex& index() const { return indexed_.text->get(context_); }

  /// So that "T cells" meets "T cell".
  [[nodiscard]] WordPattern in_any_form(const QueryWord& word) const {
    WordPattern pattern = WordPattern::of(word.text);
    if (!word.is_known() || word.shape != WordShape::kLetters) return pattern;
    const std::string stem(indexed_.vocabulary[word.token.value()].key);
    return stem.size() > 3 && pattern.key.starts_with(stem) ? WordPattern{stem, WordPattern::Match::kPrefix} : pattern;
  }

  void add(std::string_view text, Literal::Kind kind, std::vector<WordingPattern> patterns) {
    if (std::ranges::count(found, patterns, &Literal::patterns) > 0) return;
    found.push_back(Literal::find(std::string(text), kind, std::move(patterns), index(), context_));
    if (found.back().postings.empty()) found.pop_back();
  }

  const IndexedCorpus& indexed_;
  bool has_tokens_;
  const Context& context_;
};

}  // namespace

WordPattern as_written(std::string_view word, bool is_stop_word, const TextIndex& index) {
  WordPattern plain = WordPattern::of(word);
  if (!text_key(word).ends_with(kAcronymMark)) return plain;
  WordPattern acronym = WordPattern::of(word, WordPattern::Match::kAcronym);
  const std::uint64_t least = is_stop_word ? 0 : index.occurrences(plain) / 3;
  return index.occurrences(acronym) > least ? acronym : plain;
}

std::vector<WordingPattern> with_code_spellings(WordingPattern pattern) {
  std::string joined;
  for (const WordPattern& word : pattern) joined += word.key;
  const std::size_t digits = joined.find_first_of("0123456789");
  const bool is_code = digits > 0 && digits != std::string::npos && pattern.size() <= 2 &&
                       (pattern.size() == 1 || pattern[0].key.size() == digits);
  const WordPattern::Match last = is_code ? pattern.back().match : WordPattern::Match::kWord;
  std::vector<WordingPattern> patterns{std::move(pattern)};
  if (is_code && patterns[0].size() == 2) patterns.push_back({{joined, last}});
  if (is_code && patterns[0].size() == 1)
    patterns.push_back({{joined.substr(0, digits)}, {joined.substr(digits), last}});
  return patterns;
}

std::vector<Literal> find_minor_words(const IndexedCorpus& indexed, std::string_view text, const KnownTokens& tokens,
                                      const Context& context) {
  const bool has_tokens = !tokens.counts.empty();
  if (has_tokens && tokens.sequence.size() > kMostWords) return {};
  std::vector<QueryWord> words = query_words(text, tokens);
  if (has_tokens && words.size() > kMostWords) return {};
  const bool are_few = words.size() <= kFewWords;
  const bool capitals_tell = are_few || std::ranges::any_of(words, [](const QueryWord& word) {
                               return word.shape == WordShape::kLetters && !word.has_capital();
                             });
  // Stop words are searched for if they are all there is, but not in place of a word that no document has.
  for (QueryWord& word : words) word.is_minor = is_minor(word, are_few, capitals_tell);
  if (are_few && has_tokens && !words.empty() && !words.back().token)
    words.back().is_minor |= words.back().gap == " ";  // top up
  if (tokens.sequence.empty() && !has_tokens && (!are_few || std::ranges::none_of(words, &QueryWord::is_minor))) {
    for (QueryWord& word : words) word.is_minor = true;
  }

  MinorWords literals(indexed, has_tokens, context);
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::span<const QueryWord> pair = std::span(words).subspan(i - 1, 2);
    const auto counts = [](const QueryWord& word) { return word.is_minor || word.is_known(); };
    if (std::ranges::all_of(pair, counts) && !std::ranges::all_of(pair, &QueryWord::is_known) &&
        pair[1].gap.find_first_of("!?;\n") == std::string_view::npos)
      literals.add_pair(pair[0], pair[1]);
  }
  for (const QueryWord& word : words) {
    if (word.is_minor) literals.add_word(word);
    if (word.is_known() && word.shape == WordShape::kWithDigits) literals.add_other_spellings(word);
  }
  for (std::size_t i = 0; i < tokens.spans.size() && tokens.spans.size() <= kFewWords; ++i) {
    if (tokens.sequence[i] != kUnknownToken)
      literals.add_unspaced(text.substr(tokens.spans[i].begin, tokens.spans[i].length));
  }
  return std::move(literals.found);
}

}  // namespace topicsmith
