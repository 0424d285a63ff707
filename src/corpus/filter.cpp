#include "topicsmith/corpus/filter.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "topicsmith/base/error.h"
#include "topicsmith/corpus/record.h"

namespace topicsmith {

FrequencyFilter with_prose_defaults(FrequencyFilter filter, std::uint64_t documents) {
  constexpr std::array<std::pair<std::uint64_t, double>, 4> kMinDf{{{5000, 5}, {1000, 3}, {100, 2}, {0, 1}}};
  if (!filter.min_df) {
    filter.min_df =
        Amount{std::ranges::find_if(kMinDf, [&](const auto& row) { return documents >= row.first; })->second};
  }
  // A small corpus may have two or three subjects, whose own words are then in half of its documents.
  if (!filter.max_df && documents >= 1000) filter.max_df = Amount{0.5, true};
  if (!filter.max_words) filter.max_words = 100'000;
  return filter;
}

namespace {

void apply(const FrequencyFilter& filter, const Vocabulary& vocabulary, double documents, TokenOrder order,
           std::vector<TokenId>& ids) {
  constexpr double kRounding = 1e-9;  // 7% of 100 documents must be 7
  const double least = filter.min_df.value_or(Amount{0}).of(documents) - kRounding;
  const double most = filter.max_df.value_or(Amount{documents}).of(documents) + kRounding;
  std::erase_if(ids, [&](TokenId id) {
    const auto df = static_cast<double>(vocabulary.stats(id).df);
    return df < least || df > most;
  });
  const auto is_commoner = [&](TokenId a, TokenId b) {
    const TokenStats& first = vocabulary.stats(a);
    const TokenStats& second = vocabulary.stats(b);
    if (first.df == second.df && first.tf == second.tf) return vocabulary[a].key < vocabulary[b].key;
    return std::tie(second.df, second.tf) < std::tie(first.df, first.tf);
  };
  if (filter.max_words && *filter.max_words < ids.size()) {
    std::ranges::nth_element(ids, ids.begin() + static_cast<std::ptrdiff_t>(*filter.max_words), is_commoner);
    ids.resize(*filter.max_words);
  }
  if (order == TokenOrder::kCommonestFirst) std::ranges::sort(ids, is_commoner);
}

}  // namespace

Amount parse_document_count(const std::string& text, const std::string& name) {
  const Amount amount = Amount::parse(text, name);
  // In other tools 1.0 means every document, so a decimal point is never taken for a count.
  if (amount.is_share ? amount.value > 1 : text.find_first_of(".eE") != std::string::npos) {
    throw UsageError(name + " takes a whole number of documents, or a share with a percent sign, up to 100%");
  }
  return amount;
}

std::vector<std::vector<TokenId>> filter_tokens(const Vocabulary& vocabulary, std::uint64_t documents, bool prose,
                                                const FrequencyFilter& filter, const std::vector<bool>& barred,
                                                TokenOrder order) {
  std::vector<std::vector<TokenId>> kept(vocabulary.modalities().size());
  for (TokenId id = 0; id < vocabulary.size(); ++id) {
    const TokenStats& token = vocabulary.stats(id);
    if (prose && token.df == 0) continue;  // a phrase of a model that was trained on a cluster
    if (token.key_bytes > 0 && (barred.empty() || !barred[id])) kept[token.modality].push_back(id);
  }
  for (std::size_t modality = 0; modality < kept.size(); ++modality) {
    const std::string& name = vocabulary.modalities()[modality];
    FrequencyFilter chosen = !prose || comes_from_prose(name) ? filter : FrequencyFilter{};
    if (prose && name == kTextModality) chosen = with_prose_defaults(filter, documents);
    apply(chosen, vocabulary, static_cast<double>(documents), order, kept[modality]);
  }
  return kept;
}

}  // namespace topicsmith
