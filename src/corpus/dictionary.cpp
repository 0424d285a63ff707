#include "topicsmith/corpus/dictionary.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/landmarks.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/corpus/repeats.h"

namespace topicsmith {
namespace {

void put_all(const Vocabulary& from, ModalityId modality, Vocabulary& to) {
  for (std::size_t id = 0; id < from.size(); ++id) {
    Token token = from[id];
    token.modality = modality;
    to.put(token);
  }
}

}  // namespace

ModalityChoice ModalityChoice::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return {std::string(text), std::nullopt};
  const std::string_view name = text.substr(0, colon);
  return {std::string(name), Amount::parse(text.substr(colon + 1), "the weight of modality " + quote(name))};
}

std::vector<ModalityChoice> merge_choices(std::vector<ModalityChoice> earlier,
                                          const std::vector<ModalityChoice>& later) {
  for (const ModalityChoice& choice : later) {
    const auto known = std::ranges::find(earlier, choice.name, &ModalityChoice::name);
    if (known == earlier.end()) {
      earlier.push_back(choice);
    } else if (choice.weight) {
      known->weight = choice.weight;
    }
  }
  return earlier;
}

Dictionary::Dictionary(Vocabulary tokens, Weighting weighting)
    : tokens_(std::move(tokens)),
      weighting_(std::move(weighting)),
      plain_weight_(weigh_transaction(std::string(kDefaultTransaction), 1)),
      rows_(weighting_.modalities.size()),
      totals_(rows_.size()) {
  const std::vector<ModalityExtent> extents = tokens_.extents();
  for (std::size_t m = 0; m < std::min(extents.size(), rows_.size()); ++m) {
    rows_[m] = {extents[m].begin, extents[m].end};
    totals_[m] = extents[m].tf;
  }
}

Dictionary Dictionary::select(const Vocabulary& corpus, std::span<const std::vector<TokenId>> kept,
                              std::span<const ModalityChoice> choices, Weighting weighting) {
  std::vector<std::string> types(corpus.transaction_types().begin(), corpus.transaction_types().end());
  if (std::ranges::count(types, kDefaultTransaction) == 0) types.emplace_back(kDefaultTransaction);
  for (const auto& [type, weight] : weighting.transactions) {
    if (std::ranges::count(types, type) == 0) {
      throw UsageError("there is no transaction type " + quote(type) + "; the types are " + join(types));
    }
  }
  Vocabulary tokens;
  std::vector<double>& weights = weighting.modalities;
  double main_total = 0;
  for (const ModalityChoice& choice : choices) {
    const std::vector<TokenId>& ids = kept[corpus.require_modality(choice.name)];
    const Amount weight = choice.weight.value_or(Amount{1});
    if (weight.value == 0) continue;
    if (ids.empty()) {
      throw UsageError("no token of modality " + quote(choice.name) +
                       " is left to train on; import with a lower ‹min_df› or a higher ‹max_df›");
    }
    if (tokens.find_modality(choice.name)) throw UsageError("modality " + quote(choice.name) + " is named twice");
    const ModalityId modality = tokens.add_modality(choice.name);
    double total = 0;
    for (const TokenId id : ids) {
      Token token = corpus[id];
      token.modality = modality;
      if (weighting.damped) token.tf = token.damped_tf;
      total += token.tf;
      tokens.put(token);
    }
    if (weights.empty() && weight.is_share) {
      throw UsageError(quote(choice.name) +
                       " is the main modality, which shares are shares of. Name the main one first, with no %");
    }
    if (weights.empty()) main_total = total;
    weights.push_back(weight.of(main_total / total));
  }
  if (weights.empty()) throw UsageError("every modality has weight 0, so there is nothing to train on");
  return {std::move(tokens), std::move(weighting)};
}

Dictionary Dictionary::with_landmarks(std::shared_ptr<const Landmarks> landmarks, Amount weight, const Corpus& corpus,
                                      const Context& context) const {
  if (tokens_.find_modality(kVectorModality))
    throw UsageError("modality " + quote(kVectorModality) +
                     " stands for the sentence vectors, so rename the one in the input");
  Vocabulary tokens = tokens_;
  const ModalityId modality = tokens.add_modality(kVectorModality);
  const Vocabulary counted = landmarks->tokens(corpus, context);
  put_all(counted, modality, tokens);
  Weighting weighting = weighting_;
  weighting.modalities.push_back(weight.of(this->weight(0) * total(0) / counted.extents().front().tf));
  weighting.landmarks = std::move(landmarks);
  return {std::move(tokens), std::move(weighting)};
}

void Dictionary::count_vectors(VectorsView vectors, std::vector<TokenCount>& cells) const {
  if (weighting_.landmarks) weighting_.landmarks->count(vectors, static_cast<TokenId>(terms()), cells);
}

Dictionary Dictionary::recounted(const Corpus& corpus, const Vocabulary& vocabulary) const {
  Vocabulary tokens = tokens_;
  for (std::size_t row = 0; row < size(); ++row) Frequency().put_in(tokens.counts(row));
  const std::vector<std::optional<TokenId>> rows = rows_of(vocabulary);
  const std::vector<Frequency> frequencies = count_frequencies(corpus, vocabulary, weighting_.boilerplate.get());
  for (std::size_t id = 0; id < rows.size(); ++id) {
    if (rows[id]) frequencies[id].put_in(tokens.counts(*rows[id]));
  }
  if (weighting_.landmarks) put_all(weighting_.landmarks->tokens(corpus, {}), modality_of(terms()), tokens);
  // No modality's total may be 0.
  for (std::size_t row = 0; row < size(); ++row) {
    TokenStats& token = tokens.counts(row);
    token.tf = std::max(weighting_.damped ? token.damped_tf : token.tf, kUnseenCount);
  }
  Weighting weighting = weighting_;
  weighting.masses.clear();
  return {std::move(tokens), std::move(weighting)};
}

Dictionary Dictionary::grown(const Corpus& corpus, const Vocabulary& vocabulary,
                             std::span<const std::vector<TokenId>> kept) const {
  Vocabulary tokens;
  for (const std::string& name : tokens_.modalities()) {
    const ModalityId modality = tokens.add_modality(name);
    const auto add = [&](const Token& token) {
      if (!tokens.find(modality, token.key)) tokens.put({modality, token.key, token.form});
    };
    for (std::size_t row = rows_[modality].begin; row < rows_[modality].end; ++row) add(tokens_[row]);
    if (const auto in_corpus = vocabulary.find_modality(name)) {
      for (const TokenId id : kept[*in_corpus]) add(vocabulary[id]);
    }
  }
  return Dictionary(std::move(tokens), weighting_).recounted(corpus, vocabulary);
}

double Dictionary::total_mass() const {
  double sum = 0;
  for (std::size_t modality = 0; modality < modality_count(); ++modality) sum += mass(modality);
  return sum;
}

float Dictionary::weigh(TokenId row, float count) const {
  constexpr double kMaxCount = 1e15;  // divided by the least probability, sums of such counts still fit a float
  const double weighted = plain_weight_ * weight(modality_of(row)) * (weighting_.damped ? damp(count) : count);
  if (weighted > kMaxCount) {
    throw UsageError("token " + quote(tokens_[row].form) + " weighs over 1e15 in one document; lower the weight of " +
                     "modality " + quote(tokens_.modalities()[tokens_[row].modality]));
  }
  return static_cast<float>(weighted);
}

float Dictionary::weigh_transaction(const std::string& type, float count) const {
  const auto listed = weighting_.transactions.find(type);
  if (listed == weighting_.transactions.end() && !weighting_.transactions.empty()) return 0;
  const double kappa = weighting_.transactions.empty() ? 1 : listed->second;
  return static_cast<float>(kappa * (weighting_.damped ? damp(count) : count));
}

std::optional<TokenId> Dictionary::find(std::string_view modality, std::string_view key) const {
  const auto id = tokens_.find_modality(modality);
  return id ? tokens_.find(*id, key) : std::nullopt;
}

std::vector<std::optional<TokenId>> Dictionary::rows_of(const Vocabulary& corpus) const {
  std::vector<std::optional<TokenId>> rows(corpus.size());
  std::vector<std::optional<ModalityId>> modalities;
  for (const std::string& name : corpus.modalities()) modalities.push_back(tokens_.find_modality(name));
  parallel_for({}, {0, corpus.size()}, 1 << 14, [&](Range ids) {
    for (std::size_t id = ids.begin; id < ids.end; ++id) {
      const Token token = corpus[id];
      if (const auto modality = modalities[token.modality]) rows[id] = tokens_.find(*modality, token.key);
    }
  });
  return rows;
}

}  // namespace topicsmith
