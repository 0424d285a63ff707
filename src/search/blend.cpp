#include "topicsmith/search/blend.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "topicsmith/model/algebra.h"
#include "topicsmith/search/shared_runs.h"

namespace topicsmith {
namespace {

constexpr std::size_t kCandidates = 1000;
constexpr std::size_t kTopicCandidates = 200;
constexpr double kLongQuery = 500;  // tokens, at which the cosine weighs as much as BM25
constexpr std::size_t kFeedbackDocuments = 5;
constexpr std::size_t kFeedbackTerms = 64;

// The weights, beside 1 for the words.
constexpr double kTopics = 0.45;
constexpr double kPairs = 0.06;
constexpr double kTriplesPerToken = 1e-3;
constexpr double kFeedbackWords = 0.5;
constexpr double kFeedbackTopics = 0.4;

/// θ^⅜ at unit length, level after level. Such a root lets a document's minor topics count.
void topic_direction(std::span<const float> shares, std::span<float> direction) {
  for (std::size_t t = 0; t < shares.size(); ++t) {
    const float fourth_root = std::sqrt(std::sqrt(shares[t]));
    direction[t] = fourth_root * std::sqrt(fourth_root);
  }
  const auto scale = static_cast<float>(ratio(1, std::sqrt(dot(direction, direction))));
  for (float& value : direction) value *= scale;
}

class Blend {
 public:
  Blend(const IndexedCorpus& indexed, const Query& query, const BlendSettings& settings, const Context& context)
      : indexed_(indexed),
        query_(query),
        settings_(settings),
        context_(context),
        length_(static_cast<double>(query.sequence.size())),
        longness_(length_ * length_ / (length_ * length_ + kLongQuery * kLongQuery)) {}

  std::vector<ScoredDocument> rank(std::size_t count, DocumentSet open) {
    std::vector<TokenCount> counts = query_.counts;
    for (const TokenId token : query_.title) counts.push_back({token, 1});
    merge_counts(counts);
    std::vector<TokenCount> bm25 = indexed_.words.weights().weigh_query(WordModel::kBm25, counts);
    const std::vector<TokenCount> tfidf = indexed_.words.weights().weigh_query(WordModel::kTfIdf, query_.counts);
    if (settings_.use_topics) {
      for (auto& [token, weight] : bm25) weight *= (1 + subject_share(token)) / 2;
    }
    find_candidates(longness_ < 0.5 ? WordModel::kBm25 : WordModel::kTfIdf, longness_ < 0.5 ? bm25 : tfidf,
                    std::max(count, kCandidates), std::move(open));
    if (hits_.empty()) return {};
    read_candidates();

    add(1 - longness_, scaled(score_words(WordModel::kBm25, bm25)));
    add(longness_, scaled(score_words(WordModel::kTfIdf, tfidf)));

    if (settings_.use_topics && !query_.topics.empty())
      add(kTopics * (1 - longness_ / 2), score_topics(direction_of(query_.topics)));
    if (indexed_.has_word_order) {
      constexpr double kChance = 0.005;  // a cosine of triples that unrelated texts can reach
      add(kPairs, scaled(shared_runs(query_.sequence, 2, sequences_, context_)));
      add(kTriplesPerToken * length_, scaled(shared_runs(query_.sequence, 3, sequences_, context_), kChance));
    }
    add_feedback();
    keep_best(hits_, count);
    return std::move(hits_);
  }

 private:
  /// The share of a word that the subject topics explain. Words that the model lacks are mostly rare ones.
  [[nodiscard]] float subject_share(TokenId token) const {
    const auto row = indexed_.model.dictionary.row_of(indexed_.vocabulary, token);
    if (!row) return 0.8F;
    const Level& finest = indexed_.model.levels.back();
    const std::vector<float> shares = topic_given_token(PhiReader(finest.phi)[*row], finest.topics);
    return std::accumulate(shares.begin(),
                           shares.begin() + static_cast<std::ptrdiff_t>(indexed_.topics.back().subjects()), 0.0F);
  }

  void find_candidates(WordModel model, std::span<const TokenCount> weights, std::size_t count, DocumentSet open) {
    const std::uint64_t budget = std::max<std::uint64_t>(indexed_.corpus.size() / 2, 500'000);
    hits_ = indexed_.words.likely_best(model, weights, count, budget, open, context_);
    if (hits_.size() < count && settings_.use_topics && !query_.topics.empty()) {
      for (const ScoredDocument& hit : hits_) open.remove(hit.document);
      const auto levels = indexed_.at_levels(query_, {0, indexed_.topics.size()});
      std::ranges::copy(search_topics(levels, Similarity::kCosine, kTopicCandidates, open, context_),
                        std::back_inserter(hits_));
    }
    std::ranges::sort(hits_, {}, &ScoredDocument::document);
    for (ScoredDocument& hit : hits_) hit.score = 0;
  }

  /// Candidates lie far apart, so each one's data is asked for a few turns before it is read.
  void read_candidates() {
    constexpr std::size_t kAhead = 4;
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      context_.check();
      if (i + kAhead < hits_.size()) prefetch(hits_[i + kAhead].document);
      const Document document = indexed_.corpus[hits_[i].document];
      document.all_counts(counts_.emplace_back());
      sequences_.push_back(document.sequence());
      titles_.push_back(sequences_.back().first(std::min<std::size_t>(document.title_tokens(), 64)));
      if (settings_.use_topics) directions_.push_back(direction_of(hits_[i].document));
    }
  }

  void prefetch(std::size_t document) const {
    const auto fetch = [](std::span<const std::byte> bytes) {
      for (std::size_t at = 0; at < std::min<std::size_t>(bytes.size(), 1024); at += 64) __builtin_prefetch(&bytes[at]);
    };
    fetch(std::as_bytes(indexed_.corpus[document].counts()));
    fetch(std::as_bytes(indexed_.corpus[document].sequence()));
    for (const TopicIndex& index : indexed_.topics) fetch(std::as_bytes(index.theta(document)));
  }

  /// With BM25, a word in the title counts twice.
  [[nodiscard]] std::vector<double> score_words(WordModel model, std::span<const TokenCount> weights) const {
    const WeightedTerms terms(weights);
    std::vector<double> scores;
    std::vector<TokenCount> cells;
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      std::span<const TokenCount> counts = counts_[i];
      if (model == WordModel::kBm25 && !titles_[i].empty()) {
        counts = cells = counts_[i];
        for (const TokenId token : titles_[i]) {
          if (terms[token] != 0) ++std::ranges::find(cells, token, &TokenCount::token)->count;
        }
      }
      scores.push_back(terms.score(model, counts, indexed_.words.document(hits_[i].document)));
    }
    return scores;
  }

  [[nodiscard]] static std::vector<float> direction_of(std::span<const std::vector<float>> levels) {
    std::vector<float> direction;
    for (const std::vector<float>& shares : levels) {
      direction.resize(direction.size() + shares.size());
      topic_direction(shares, std::span(direction).last(shares.size()));
    }
    return direction;
  }

  [[nodiscard]] std::vector<float> direction_of(std::size_t document) {
    shares_.resize(indexed_.topics.size());
    for (std::size_t level = 0; level < shares_.size(); ++level) {
      const TopicIndex& index = indexed_.topics[level];
      const std::span<const float> theta = index.theta(document).first(index.subjects());  // its scale does not matter
      shares_[level].assign(theta.begin(), theta.end());
      if (index.is_empty(document)) std::ranges::fill(shares_[level], 0.0F);
    }
    return direction_of(shares_);
  }

  [[nodiscard]] std::vector<double> score_topics(std::span<const float> direction) const {
    std::vector<double> scores;
    for (const std::vector<float>& own : directions_)
      scores.push_back(ratio(dot(direction, own), indexed_.topics.size()));
    return scores;
  }

  /// The documents to be like or unlike, with their weights.
  [[nodiscard]] std::vector<ScoredDocument> examples() const {
    std::vector<ScoredDocument> chosen = hits_;
    keep_best(chosen, settings_.relevant.empty() ? kFeedbackDocuments : 0);
    const double top = chosen.empty() ? 0 : chosen.front().score;
    for (ScoredDocument& example : chosen) example.score = std::exp(2 * ratio(example.score - top, top));
    for (const std::size_t document : settings_.relevant) chosen.push_back({document, 1});
    double total = 0;
    for (const ScoredDocument& example : chosen) total += example.score;
    for (ScoredDocument& example : chosen) example.score /= total;
    for (const std::size_t document : settings_.irrelevant)
      chosen.push_back({document, ratio(-1, settings_.irrelevant.size())});
    return chosen;
  }

  /// The query's side of a cosine with a document's most telling words.
  [[nodiscard]] std::vector<TokenCount> telling_words(std::size_t document) const {
    std::vector<TokenCount> cells;
    indexed_.corpus[document].all_counts(cells);
    std::erase_if(cells, [&](const TokenCount& cell) { return indexed_.vocabulary[cell.token].df < 2; });
    std::vector<ScoredDocument> ranked;  // of cells
    for (const auto [token, count] : cells)
      ranked.push_back({ranked.size(), damp(count) * indexed_.words.weights().idf(WordModel::kTfIdf, token)});
    keep_best(ranked, kFeedbackTerms);
    std::vector<TokenCount> kept;
    for (const ScoredDocument& cell : ranked) kept.push_back(cells[cell.document]);
    return indexed_.words.weights().weigh_query(WordModel::kTfIdf, kept);
  }

  /// A long query says enough itself, but a person's marks always count.
  void add_feedback() {
    const double trust = settings_.relevant.empty() && settings_.irrelevant.empty() ? 1 - longness_ : 1;
    std::vector<TokenCount> words;
    std::vector<float> direction;
    for (const auto [document, weight] : examples()) {
      for (const auto [token, own] : telling_words(document))
        words.push_back({token, static_cast<float>(weight * own)});
      const std::vector<float> own = direction_of(document);
      direction.resize(own.size());
      for (std::size_t t = 0; t < own.size(); ++t) direction[t] += static_cast<float>(weight) * own[t];
    }
    add(trust * kFeedbackWords, scaled(score_words(WordModel::kTfIdf, words)));
    if (settings_.use_topics) add(trust * kFeedbackTopics, score_topics(direction));
  }

  /// So that the ten largest are 1 on average. Evidence much weaker than `doubt` stays small.
  static std::vector<double> scaled(std::vector<double> scores, double doubt = 0) {
    std::vector<double> top(std::min<std::size_t>(10, scores.size()));
    const auto size = [](double score) { return std::abs(score); };
    std::ranges::partial_sort_copy(scores, top, std::greater(), size, size);
    std::erase(top, 0.0);
    const double unit =
        ratio(std::transform_reduce(top.begin(), top.end(), 0.0, std::plus(), size), top.size()) + doubt;
    for (double& score : scores) score = ratio(score, unit);
    return scores;
  }

  void add(double weight, const std::vector<double>& scores) {
    for (std::size_t i = 0; i < hits_.size(); ++i) hits_[i].score += weight * scores[i];
  }

  const IndexedCorpus& indexed_;
  const Query& query_;
  const BlendSettings& settings_;
  const Context& context_;
  double length_;
  double longness_;  // from 0 to 1
  std::vector<ScoredDocument> hits_;
  std::vector<std::vector<TokenCount>> counts_;  // this and the next three are by hit
  std::vector<std::span<const TokenId>> sequences_;
  std::vector<std::span<const TokenId>> titles_;
  std::vector<std::vector<float>> directions_;
  std::vector<std::vector<float>> shares_;
};

}  // namespace

std::vector<ScoredDocument> blend(const IndexedCorpus& indexed, const Query& query, const BlendSettings& settings,
                                  std::size_t count, DocumentSet open, const Context& context) {
  return Blend(indexed, query, settings, context).rank(count, std::move(open));
}

}  // namespace topicsmith
