#include "topicsmith/corpus/filter.h"

#include <algorithm>
#include <tuple>

#include "topicsmith/corpus/record.h"

namespace topicsmith {
namespace {

FrequencyFilter with_prose_defaults(FrequencyFilter filter, std::uint64_t documents) {
  const double min_df = documents < 100 ? 1 : documents < 1000 ? 2 : documents < 5000 ? 3 : 5;
  if (!filter.min_df) filter.min_df = Amount{min_df};
  // A small corpus may have two or three subjects, whose own words are then in half of its documents.
  if (!filter.max_df && documents >= 1000) filter.max_df = Amount{0.5, true};
  if (!filter.max_words) filter.max_words = 100'000;
  return filter;
}

void apply(const FrequencyFilter& filter, const Vocabulary& vocabulary, double documents, std::vector<TokenId>& ids) {
  constexpr double kRounding = 1e-9;  // 7% of 100 documents must be 7
  const double least = filter.min_df.value_or(Amount{0}).of(documents) - kRounding;
  const double most = filter.max_df.value_or(Amount{documents}).of(documents) + kRounding;
  std::erase_if(ids, [&](TokenId id) {
    const auto df = static_cast<double>(vocabulary[id].df);
    return df < least || df > most;
  });
  std::ranges::sort(ids, [&](TokenId a, TokenId b) {
    return std::tie(vocabulary[b].df, vocabulary[b].tf, vocabulary[a].key) <
           std::tie(vocabulary[a].df, vocabulary[a].tf, vocabulary[b].key);
  });
  ids.resize(std::min<std::size_t>(ids.size(), filter.max_words.value_or(ids.size())));
}

}  // namespace

std::vector<std::vector<TokenId>> filter_tokens(const Vocabulary& vocabulary, std::uint64_t documents, bool prose,
                                                const FrequencyFilter& filter) {
  std::vector<std::vector<TokenId>> kept(vocabulary.modalities().size());
  for (TokenId id = 0; id < vocabulary.size(); ++id) kept[vocabulary[id].modality].push_back(id);
  for (std::size_t modality = 0; modality < kept.size(); ++modality) {
    FrequencyFilter chosen = filter;
    if (prose) {
      chosen = vocabulary.modalities()[modality] == kTextModality ? with_prose_defaults(filter, documents)
                                                                  : FrequencyFilter{};
    }
    apply(chosen, vocabulary, static_cast<double>(documents), kept[modality]);
  }
  return kept;
}

}  // namespace topicsmith
