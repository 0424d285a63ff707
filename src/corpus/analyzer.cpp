#include "topicsmith/corpus/analyzer.h"

#include <algorithm>
#include <utility>

namespace topicsmith {

Analyzer::Analyzer(const AnalyzerSettings& settings) : prose_(settings.prose), normalizer_(settings.language) {}

std::vector<Occurrence> Analyzer::analyze(const Record& record, const Context& context) {
  std::vector<Occurrence> occurrences;
  const auto add_words = [&](std::string_view text, std::size_t position, float weight) {
    splitter_.split(text, [&](std::string_view word) {
      context.check();
      const auto begin = static_cast<std::uint32_t>(position + static_cast<std::size_t>(word.data() - text.data()));
      if (const auto spelling = word_spelling(word)) {
        occurrences.push_back({*spelling, weight, {begin, static_cast<std::uint32_t>(word.size())}});
      }
    });
  };
  if (prose_ && record.is_prose) add_words(record.text, 0, 1);
  for (const GivenToken& token : record.tokens) {
    context.check();
    const std::string& modality = record.modalities[token.modality];
    if (prose_ && token.position && (modality == kDefaultModality || modality == kTextModality)) {
      add_words(token.text, *token.position, token.weight);
    } else {
      const Span span = token.position ? Span{*token.position, static_cast<std::uint32_t>(token.text.size())} : Span{};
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

std::optional<std::uint32_t> Analyzer::word_spelling(std::string_view word) {
  if (const auto known = words_.find(word); known != words_.end()) return known->second;
  // Numbers are never tokens, and there is no end to them.
  if (std::ranges::all_of(word, [](char c) { return c == '.' || (c >= '0' && c <= '9'); })) return std::nullopt;
  std::optional<std::uint32_t> spelling;
  if (std::optional<Term> term = normalizer_.normalize(word)) {
    spelling = static_cast<std::uint32_t>(spellings_.size());
    spellings_.push_back({std::string(kTextModality), std::move(*term)});
  }
  words_.emplace(word, spelling);
  return spelling;
}

std::uint32_t Analyzer::given_spelling(const std::string& modality, const std::string& token) {
  given_key_.assign(modality).append(1, '\0').append(token);
  const auto [entry, is_new] = given_.try_emplace(given_key_, static_cast<std::uint32_t>(spellings_.size()));
  if (is_new) spellings_.push_back({modality, {token, token}});
  return entry->second;
}

}  // namespace topicsmith
