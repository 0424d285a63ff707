#include "topicsmith/model/model.h"

#include <algorithm>
#include <queue>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/phi_source.h"
#include "topicsmith/model/regularization.h"

namespace topicsmith {

namespace {

bool better(const WeightedToken& a, const WeightedToken& b) {
  return a.weight != b.weight ? a.weight > b.weight : a.row < b.row;
}

using TopLists = std::vector<std::vector<WeightedToken>>;

/// For each topic, the best of the rows so far, which come in order.
class TopHeaps {
 public:
  TopHeaps(std::size_t topics, std::size_t most) : count(most), heaps_(topics), bars_(topics) {}

  /// What a row must exceed to get in.
  [[nodiscard]] float bar(std::size_t topic) const { return bars_[topic]; }

  void offer(std::size_t row, std::size_t topic, float weight) {
    if (weight <= bars_[topic]) return;
    std::vector<WeightedToken>& heap = heaps_[topic];
    if (heap.size() == count) {
      std::ranges::pop_heap(heap, better);
      heap.pop_back();
    }
    heap.push_back({static_cast<TokenId>(row), weight});
    std::ranges::push_heap(heap, better);
    if (heap.size() == count) bars_[topic] = heap.front().weight;
  }
  void offer_row(std::size_t row, std::span<const float> weights) {
    for (std::size_t t = 0; t < weights.size(); ++t) offer(row, t, weights[t]);
  }

  TopLists sorted() && {
    for (auto& heap : heaps_) std::ranges::sort_heap(heap, better);
    return std::move(heaps_);
  }

  const std::size_t count;

 private:
  TopLists heaps_;  // with the weakest on top
  std::vector<float> bars_;
};

/// The floor a_t + f_w b_t grows with f_w, so a row can get in by its floor only while fewer than `count` earlier rows
/// of its modality are as frequent. Of the other rows only the entries are looked at.
void offer_sparse(const kernels::SparsePhi& phi, Range rows, TopHeaps& heaps) {
  constexpr float kRounding = 1 + 1e-5F;  // the weights that count are the kernel's, which rounds in its own way
  PhiReader reader({phi, nullptr});
  std::priority_queue<float, std::vector<float>, std::greater<>> commonest;
  for (std::size_t w = rows.begin, m = phi.modality(w); w < rows.end; ++w) {
    for (; w >= phi.modality_ends[m]; ++m) commonest = {};
    const float frequency = phi.frequencies[w];
    if (commonest.size() < heaps.count || frequency > commonest.top()) {
      commonest.push(frequency);
      if (commonest.size() > heaps.count) commonest.pop();
      heaps.offer_row(w, reader[w]);
      continue;
    }
    for (std::size_t i = phi.offsets[w]; i < phi.offsets[w + 1]; ++i) {
      const std::size_t t = phi.columns[i];
      if (phi.excess[i] <= 0) continue;
      const float weight = phi.excess[i] + phi.floors[2 * m][t] + frequency * phi.floors[2 * m + 1][t];
      if (weight * kRounding > heaps.bar(t)) heaps.offer(w, t, reader[w][t]);
    }
  }
}

std::optional<TopLists> stored_tops(const Phi& phi, Range rows, std::size_t count) {
  if (phi.source() == nullptr || count > PhiSource::Stored::kTopTokens) return std::nullopt;
  const std::optional<PhiSource::Stored>& stored = phi.source()->stored;
  for (std::size_t m = 0; stored && m < stored->modalities.size(); ++m) {
    if (stored->modalities[m].begin != rows.begin || stored->modalities[m].end != rows.end) continue;
    TopLists lists;
    for (std::size_t t = 0; t < phi.columns; ++t) {
      const std::span<const WeightedToken> all = stored->tops[m * phi.columns + t];
      lists.emplace_back(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(count, all.size())));
    }
    return lists;
  }
  return std::nullopt;
}

}  // namespace

TopicPlace find_topic(const Model& model, std::string_view id) {
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    const std::vector<Topic>& topics = model.levels[level].topics;
    const auto found = std::ranges::find(topics, id, &Topic::id);
    if (found != topics.end()) return {level, static_cast<std::size_t>(found - topics.begin())};
  }
  throw UsageError("there is no topic " + quote(id) + "; `topics` lists their ids");
}

Matrix<float> uniform_theta(std::span<const Topic> topics) {
  const auto share = static_cast<float>(ratio(1, std::ranges::count(topics, false, &Topic::dead)));
  Matrix<float> theta(1, topics.size());
  std::ranges::transform(topics, theta[0].begin(), [&](const Topic& topic) { return topic.dead ? 0 : share; });
  return theta;
}

std::vector<float> topic_given_token(std::span<const float> phi_w, std::span<const Topic> topics) {
  std::vector<float> shares(topics.size());
  for (std::size_t t = 0; t < topics.size(); ++t) shares[t] = static_cast<float>(phi_w[t] * topics[t].mass);
  normalize(shares);
  return shares;
}

std::vector<float> subject_theta(std::span<const float> theta, std::span<const Topic> topics) {
  std::vector<float> shares;
  for (std::size_t t = 0; t < theta.size(); ++t) shares.push_back(topics[t].background ? 0 : theta[t]);
  if (normalize(shares) == 0) shares.assign(theta.begin(), theta.end());
  return shares;
}

std::size_t largest_subject(std::span<const float> theta, std::span<const Topic> topics) {
  std::size_t best = 0;  // subject topics come first
  for (std::size_t t = 1; t < topics.size(); ++t) {
    if (!topics[t].background && theta[t] > theta[best]) best = t;
  }
  return best;
}

ThetaRules inference_rules(const Model& model, const Level& level) {
  const Regularization regularization(level.theta_regularizers, {model.dictionary, model.documents}, level.topics);
  return {uniform_theta(level.topics), level.doc_passes, regularization.theta_hook(), 0,
          level.shortlists ? subject_count(level.topics) : 0};
}

void count_masses(const Collection& collection, const Model& model, Level& level, const Context& context) {
  const ThetaRules rules = inference_rules(model, level);
  for (Topic& topic : level.topics) topic.mass *= 1e-9;
  collection.for_each_block(context, [&](const Block& block) {
    const Mixtures mixtures = fit_theta(block, level.phi, rules, context);
    for (std::size_t row = 0; row < block.size(); ++row) {
      for (std::size_t t = 0; t < level.topics.size(); ++t)
        level.topics[t].mass += mixtures.theta[row][t] * mixtures.fits[row].explained;
    }
  });
}

std::vector<std::vector<WeightedToken>> top_tokens(const Phi& phi, Range rows, std::size_t count) {
  if (count == 0) return TopLists(phi.columns);
  if (auto stored = stored_tops(phi, rows, count)) return std::move(*stored);
  TopHeaps heaps(phi.columns, count);
  if (const kernels::SparsePhi* sparse = phi.sparse()) {
    offer_sparse(*sparse, rows, heaps);
  } else {
    const SharedMatrix dense = phi.dense();
    for (std::size_t w = rows.begin; w < rows.end; ++w) heaps.offer_row(w, dense[w]);
  }
  return std::move(heaps).sorted();
}

std::vector<WeightedToken> likeliest_tokens(const Phi& phi, std::span<const float> theta, Range rows,
                                            std::size_t count) {
  std::vector<WeightedToken> tokens;
  PhiReader reader(phi);
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    if (const auto p = static_cast<float>(dot(reader[row], theta)); p > 0) {
      tokens.push_back({static_cast<TokenId>(row), p});
    }
  }
  const auto end = tokens.begin() + static_cast<std::ptrdiff_t>(std::min(count, tokens.size()));
  std::ranges::partial_sort(tokens, end, better);
  return {tokens.begin(), end};
}

}  // namespace topicsmith
