#include "topicsmith/curation/sink.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <set>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kLeadingWords = 15;
constexpr double kLeastGroup = 0.15;  // of the documents; a smaller one is a few strays

/// How many of each group's documents have each word, as words × groups.
Matrix<double> count_holders(std::span<const TokenId> words, const DocumentGroups& groups, const SparseMatrix& counts) {
  Matrix<double> holders(words.size(), groups.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::size_t d : groups[group]) {
      for (const TokenId word : std::span(counts.columns).subspan(counts.offsets[d], counts.cells(d).size())) {
        const auto found = std::ranges::find(words, word);
        if (found != words.end()) ++holders[static_cast<std::size_t>(found - words.begin())][group];
      }
    }
  }
  return holders;
}

}  // namespace

std::vector<TokenId> words_to_sink(const Draft& topic, const DocumentGroups& groups, const Sample& sample,
                                   const Dictionary& dictionary) {
  double documents = 0;
  double cells = 0;
  for (const std::vector<std::size_t>& group : groups) {
    documents += static_cast<double>(group.size());
    for (const std::size_t d : group) cells += static_cast<double>(sample.counts.cells(d).size());
  }
  const double others = static_cast<double>(sample.documents.size()) - documents;
  const double least_spared = 6 * ratio(documents, cells);

  const std::vector<TokenId> leading = top_rows(topic, dictionary, kLeadingWords);
  const Matrix<double> holders = count_holders(leading, groups, sample.counts);
  std::vector<TokenId> own;
  std::vector<TokenId> spared;
  std::vector<bool> common(dictionary.size());
  for (std::size_t i = 0; i < leading.size(); ++i) {
    const double here = std::accumulate(holders[i].begin(), holders[i].end(), 0.0);
    const double elsewhere = sample.df[leading[i]] - here;
    const double rate = ratio(here, documents);
    if (3 * here < elsewhere || rate <= 3 * ratio(elsewhere, others)) continue;
    own.push_back(leading[i]);
    bool divides = false;
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const auto size = static_cast<double>(groups[group].size());
      if (size >= kLeastGroup * documents && 4 * holders[i][group] < rate * size) divides = true;
    }
    if (divides) continue;
    const double sure_rate = here / (documents + 5);  // a few documents prove little
    if (sure_rate > least_spared) spared.push_back(leading[i]);
    common[leading[i]] = sure_rate > std::min(0.6, least_spared);
  }
  return is_form(topic, common, dictionary) ? own : spared;
}

bool is_form(const Draft& topic, const std::vector<bool>& sunk, const Dictionary& dictionary) {
  std::vector<TokenId> words = top_rows(topic, dictionary, kLeadingWords);
  std::erase_if(words, [&](TokenId word) { return !sunk[word]; });
  const std::vector<float> phi = topic.phi.values(dictionary, dictionary.rows(0));
  double share = 0;
  for (const TokenId word : words) share += phi[word];
  return share >= (words.size() < 3 ? 0.6 : 0.25);
}

std::vector<bool> sunk_rows(std::span<const std::string> keys, const Dictionary& dictionary) {
  const std::set<std::string_view> words(keys.begin(), keys.end());
  const auto is_sunk = [&](std::string_view key) { return words.contains(key); };
  std::vector<bool> sunk(dictionary.size());
  for (std::size_t w = 0; w < dictionary.size(); ++w) {
    const Token& token = dictionary.tokens()[w];
    sunk[w] = dictionary.tokens().modalities()[token.modality] == kPhraseModality
                  ? std::ranges::any_of(split(token.key), is_sunk)
                  : token.modality == 0 && is_sunk(token.key);
  }
  return sunk;
}

PhiTermMaker sink_term(std::span<const std::string> keys, const Dictionary& dictionary) {
  const auto sunk = std::make_shared<const std::vector<bool>>(sunk_rows(keys, dictionary));
  return [sunk](const PhiState& /*state*/, std::span<const Topic> topics, const Dictionary& tokens) {
    constexpr float kMoreThanAnyCount = 1e30F;
    std::vector<float> factors;
    for (const Topic& topic : topics) factors.push_back(topic.background ? 0 : -kMoreThanAnyCount);
    return ScaledPhiTerm{[sunk](const TokenRow& row, std::span<float> r_wt) {
                           std::ranges::fill(r_wt, (*sunk)[row.token] ? 1.0F : 0.0F);
                         },
                         std::vector(tokens.modality_count(), factors)};
  };
}

}  // namespace topicsmith
