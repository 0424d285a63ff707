#include "topicsmith/corpus/token_match.h"

#include <algorithm>

#include "topicsmith/base/strings.h"

namespace topicsmith {

std::vector<std::optional<Spelling>> match_tokens(const Vocabulary& outside, const Vocabulary& corpus,
                                                  const AnalyzerSettings& settings) {
  std::vector<std::string> names(outside.modalities().begin(), outside.modalities().end());
  if (corpus.size() > 0 && outside.size() > 0) {
    const std::string own = settings.prose ? std::string(kTextModality) : corpus.modalities()[largest_modality(corpus)];
    std::string& theirs = names[largest_modality(outside)];
    if (!corpus.find_modality(theirs) && !outside.find_modality(own)) theirs = own;
  }
  Analyzer analyzer(settings);
  std::vector<std::optional<Spelling>> matched;
  for (std::size_t id = 0; id < outside.size(); ++id) {
    const std::string& modality = names[outside[id].modality];
    const std::string form(outside[id].form);
    Term term{settings.prose ? fold_case(form) : form, form};
    if (settings.prose && comes_from_prose(modality)) {
      std::vector<std::string> keys;
      for (const Occurrence& word : analyzer.analyze({.text = term.form}, {})) {
        keys.push_back(analyzer.spellings()[word.spelling].term.key);
      }
      term.key = (keys.size() > 1) == (modality == kPhraseModality) ? join(keys, " ") : "";
    }
    matched.push_back(term.key.empty() ? std::nullopt : std::optional(Spelling{modality, std::move(term)}));
  }
  return matched;
}

std::vector<std::optional<TokenId>> find_tokens(std::span<const std::optional<Spelling>> tokens,
                                                const Vocabulary& target) {
  std::vector<std::optional<TokenId>> ids;
  for (const std::optional<Spelling>& token : tokens) {
    const auto modality = token ? target.find_modality(token->modality) : std::nullopt;
    ids.push_back(modality ? target.find(*modality, token->term.key) : std::nullopt);
  }
  return ids;
}

ModalityId largest_modality(const Vocabulary& vocabulary) {
  std::vector<double> sizes(vocabulary.modalities().size());
  // A model's tokens have no counts. Phrases may outnumber words, and never lead.
  for (std::size_t id = 0; id < vocabulary.size(); ++id)
    sizes[vocabulary[id].modality] += std::max(vocabulary[id].tf, 1.0);
  if (const auto phrases = vocabulary.find_modality(kPhraseModality)) sizes[*phrases] = 0;
  return static_cast<ModalityId>(std::ranges::max_element(sizes) - sizes.begin());
}

}  // namespace topicsmith
