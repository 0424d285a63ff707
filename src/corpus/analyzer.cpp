#include "topicsmith/corpus/analyzer.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace topicsmith {
namespace {

constexpr std::uint32_t kNoSpelling = std::numeric_limits<std::uint32_t>::max();

}  // namespace

Analyzer::Analyzer(const AnalyzerSettings& settings)
    : prose_(settings.prose), normalizer_(settings.language, settings.stop_words, settings.lexicon) {}

std::vector<Occurrence> Analyzer::analyze(const Record& record, const Context& context) {
  std::vector<Occurrence> occurrences;
  if (prose_ && record.is_prose) add_words(record.text, 0, 1, occurrences, context);
  for (const GivenToken& token : record.tokens) {
    context.check();
    const std::string& modality = record.modalities[token.modality];
    if (prose_ && token.position && (modality == kDefaultModality || modality == kTextModality)) {
      add_words(token.text, *token.position, token.weight, occurrences, context);
    } else {
      const Span span = token.position ? Span{*token.position, token.shown_bytes} : Span{};
      occurrences.push_back({given_spelling(modality, token.text), token.weight, span});
    }
  }
  if (prose_) return occurrences;  // a model of prose has no transactions, so their tokens stand alone
  for (const Transaction& transaction : record.transactions) {
    for (std::size_t i = transaction.tokens.begin; i < transaction.tokens.end; ++i) {
      occurrences[i].transaction = &transaction;
    }
  }
  return occurrences;
}

void Analyzer::add_words(std::string_view text, std::size_t position, float weight,
                         std::vector<Occurrence>& occurrences, const Context& context) {
  // Words are looked up a few at a time, so that their cache misses overlap.
  std::array<std::pair<std::string_view, std::uint64_t>, 32> waiting;
  std::size_t count = 0;
  const auto look_up = [&] {
    context.check();
    for (const auto& [word, hash] : std::span(waiting).first(std::exchange(count, 0))) {
      const std::optional<std::uint32_t> known = words_.find(word, hash);
      const std::uint32_t spelling = known ? *known : learn_word(word);
      const auto begin = static_cast<std::uint32_t>(position + static_cast<std::size_t>(word.data() - text.data()));
      if (spelling != kNoSpelling)
        occurrences.push_back({spelling, weight, {begin, static_cast<std::uint32_t>(word.size())}});
    }
  };
  if (occurrences.empty()) occurrences.reserve(text.size() / 10);
  splitter_.split(text, [&](std::string_view word) {
    waiting[count] = {word, hash_bytes(word)};
    words_.prefetch(waiting[count].second);
    if (++count == waiting.size()) look_up();
  });
  look_up();
}

std::uint32_t Analyzer::learn_word(std::string_view word) {
  // Numbers and encoded data are never tokens, and there is no end to them.
  const auto is_numeric = [](char c) { return c == '.' || (c >= '0' && c <= '9'); };
  if (word.size() > 256 || std::ranges::all_of(word, is_numeric)) return kNoSpelling;
  std::uint32_t spelling = kNoSpelling;
  if (std::optional<Term> term = normalizer_.normalize(word)) {
    spelling = static_cast<std::uint32_t>(spellings_.size());
    spellings_.push_back({std::string(kTextModality), std::move(*term)});
  }
  words_.add(word, spelling);
  return spelling;
}

std::uint32_t Analyzer::given_spelling(const std::string& modality, const std::string& token) {
  given_key_.assign(modality).append(1, '\0').append(token);
  if (const auto known = given_.find(given_key_)) return *known;
  const auto spelling = static_cast<std::uint32_t>(spellings_.size());
  given_.add(given_key_, spelling);
  spellings_.push_back({modality, {prose_ ? fold_case(token) : token, token}});
  return spelling;
}

}  // namespace topicsmith
