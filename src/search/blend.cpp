#include "topicsmith/search/blend.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "topicsmith/search/candidates.h"
#include "topicsmith/search/closeness.h"
#include "topicsmith/search/feedback.h"
#include "topicsmith/search/neighbours.h"
#include "topicsmith/search/shared_runs.h"
#include "topicsmith/search/term_match.h"
#include "topicsmith/search/vector_search.h"

// A candidate's score is a weighted sum of signals. A query of n tokens has the longness x = n² / (n² + 500²), and is
// like a page by g = (1 − x) n² / (n² + 150²). The sum is
//
//   (1 − x) terms* + x TF-IDF* + (0.25 (1 − x/2) + 1.8 g) topics + (0.05 + 0.3 n/1000) pairs* + n/1000 triples*
//   + 0.8 (1 − x) feedback's words* + (0.6 (1 − x) + 2.6 g) active topics.
//
// With vectors, and the share k of the query's words that the corpus has, g and the first line's terms of words are
// multiplied by k, its topics weigh half, and the sum gains
//
//   (1 − kx)² (0.8 vectors* + completeness) + 0.5 (1 − x)² feedback's vectors*.
//
// Last, unless the query is long, the first hits make up 0.8 (1 − x − g) of the gap to their neighbours.
//
// A starred signal has no scale of its own, so it is divided by the mean of its ten largest values; then one set of
// weights serves every corpus. Scores are added, and not ranks, so that a candidate far ahead in one signal stays
// ahead.
namespace topicsmith {
namespace {

constexpr double kNegligible = 1e-3;  // a weight that is not worth a pass over the candidates

/// The query, weighed for the signals.
struct BlendQuery {
  const Query& query;
  bool use_topics;
  bool use_order;
  double length;    // n
  double longness;  // x
  double pageness;  // g: a page tells its topics well, and asks for a subject rather than for a fact
  std::vector<TokenCount> bm25;
  std::vector<TokenCount> tfidf;
  std::vector<float> vector;  // centred, since what all documents have in common says nothing; empty if there is none
  double worded = 1;          // how far its words stand for it: a few chance ones in another language do not
  TermMatch terms;            // known once there are candidates
  Feedback feedback;          // this and the next are known after the first round
  double trust = 0;

  /// One vector holds little of many pages, whose words say far more, if they are known.
  [[nodiscard]] double vector_weight() const { return std::pow(1 - worded * longness, 2); }
};

/// One term of the sum. It has no scores if it does not apply.
struct Signal {
  double weight = 0;
  std::vector<double> scores;  // by candidate
};

/// So that the ten largest are 1 on average. Evidence much weaker than `doubt` stays small.
std::vector<double> scaled(std::vector<double> scores, double doubt = 0) {
  std::vector<double> top(std::min<std::size_t>(10, scores.size()));
  const auto size = [](double score) { return std::abs(score); };
  std::ranges::partial_sort_copy(scores, top, std::greater(), size, size);
  std::erase(top, 0.0);
  const double unit = ratio(std::transform_reduce(top.begin(), top.end(), 0.0, std::plus(), size), top.size()) + doubt;
  for (double& score : scores) score = ratio(score, unit);
  return scores;
}

/// BM25 suits a few words, each of which should be there.
Signal term_signal(const BlendQuery& asked, const Candidates& /*candidates*/, const Context& /*context*/) {
  return {asked.worded * (1 - asked.longness), scaled(asked.terms.scores)};
}

/// Of a long query any long document has many words, so a cosine takes over.
Signal tfidf_signal(const BlendQuery& asked, const Candidates& candidates, const Context& /*context*/) {
  if (asked.longness < kNegligible) return {};
  return {asked.worded * asked.longness, scaled(candidates.score_words(asked.tfidf))};
}

/// Topics find the same subject in other words, of which a long query has more itself. Vectors say much the same.
Signal topic_signal(const BlendQuery& asked, const Candidates& candidates, const Context& /*context*/) {
  if (!asked.use_topics || asked.query.topics.empty()) return {};
  const double weight = 0.25 * (1 - asked.longness / 2) + 1.8 * asked.pageness;
  return {asked.vector.empty() ? weight : weight / 2, candidates.score_topics(asked.query.topics)};
}

Signal pair_signal(const BlendQuery& asked, const Candidates& candidates, const Context& context) {
  if (!asked.use_order) return {};
  return {asked.worded * (0.05 + 3e-4 * asked.length),
          scaled(shared_runs(asked.query.sequence, 2, candidates.sequences(), context))};
}

/// Long texts on one matter share wording.
Signal triple_signal(const BlendQuery& asked, const Candidates& candidates, const Context& context) {
  constexpr double kChance = 0.005;    // a cosine that unrelated texts can reach
  constexpr double kLeastLength = 20;  // below it the weight is not worth the time
  if (!asked.use_order || asked.length < kLeastLength) return {};
  return {asked.worded * 1e-3 * asked.length,
          scaled(shared_runs(asked.query.sequence, 3, candidates.sequences(), context), kChance)};
}

/// Vectors find the same meaning in other words, and in another language.
Signal vector_signal(const BlendQuery& asked, const Candidates& candidates, const Context& /*context*/) {
  if (asked.vector.empty()) return {};
  return {0.8 * asked.vector_weight(), scaled(candidates.score_vectors(asked.vector))};
}

/// Vectors blur names and rare terms, so a document with all the query's words is kept ahead of those that they bring.
/// So do topics, for a query of a word or two. This is the fourth power of the share of the words' weight that it has.
Signal completeness_signal(const BlendQuery& asked, const Candidates& /*candidates*/, const Context& /*context*/) {
  const bool is_one_name = asked.length <= 2 && asked.query.counts.size() <= 4;  // and no topic's top words
  if (asked.vector.empty() && !is_one_name) return {};
  std::vector<double> shares = asked.terms.coverage;
  for (double& share : shares) share = std::pow(asked.worded * share, 4);
  return {asked.vector_weight(), std::move(shares)};
}

Signal feedback_word_signal(const BlendQuery& asked, const Candidates& candidates, const Context& /*context*/) {
  if (asked.trust < kNegligible) return {};
  return {asked.trust * 0.8, scaled(candidates.score_words(asked.feedback.words))};
}

/// The cascade's test. It hardly tells apart the hits that are on the subject, so it leaves the top to words, and
/// decides deep in the list, where words no longer can.
Signal active_topic_signal(const BlendQuery& asked, const Candidates& candidates, const Context& /*context*/) {
  if (!asked.use_topics) return {};
  return {0.6 * asked.trust + 2.6 * asked.pageness, candidates.share_in(asked.feedback.active)};
}

Signal feedback_vector_signal(const BlendQuery& asked, const Candidates& candidates, const Context& /*context*/) {
  if (asked.feedback.vector.empty()) return {};
  return {asked.trust * asked.trust * 0.5, scaled(candidates.score_vectors(asked.feedback.vector))};
}

constexpr std::array kQuerySignals{term_signal,   tfidf_signal,  topic_signal,       pair_signal,
                                   triple_signal, vector_signal, completeness_signal};
/// A second round, since the first one's hits are its examples.
constexpr std::array kFeedbackSignals{feedback_word_signal, active_topic_signal, feedback_vector_signal};

/// The share of a word that the subject topics explain. Words that the model lacks are mostly rare ones.
float subject_share(const IndexedCorpus& indexed, TokenId token) {
  const auto row = indexed.model.dictionary.row_of(indexed.vocabulary, token);
  if (!row) return 0.8F;
  const Level& finest = indexed.model.levels.back();
  const std::vector<float> shares = topic_given_token(PhiReader(finest.phi)[*row], finest.topics);
  return std::accumulate(shares.begin(), shares.begin() + static_cast<std::ptrdiff_t>(indexed.topics.back().subjects()),
                         0.0F);
}

BlendQuery weigh_for_blend(const IndexedCorpus& indexed, const Query& query, bool use_topics) {
  const auto length = static_cast<double>(query.sequence.size());
  const auto beyond = [&](double tokens) { return length * length / (length * length + tokens * tokens); };
  BlendQuery asked{query, use_topics, indexed.has_word_order, length, beyond(500), beyond(150) * (1 - beyond(500))};
  std::vector<TokenCount> counts = query.counts;
  for (const TokenId token : query.title) counts.push_back({token, 1});
  merge_counts(counts);
  asked.bm25 = indexed.words.weights().weigh_query(WordModel::kBm25, counts);
  asked.tfidf = indexed.words.weights().weigh_query(WordModel::kTfIdf, query.counts);
  if (use_topics) {
    for (auto& [token, weight] : asked.bm25) weight *= (1 + subject_share(indexed, token)) / 2;
  }
  if (query.vector.empty()) return asked;
  asked.vector = centred(query.vector, indexed.corpus);
  asked.worded = query.known;
  asked.pageness *= query.known;
  return asked;
}

/// By the word signal that weighs more, by vectors unless they weigh little, and by topics if those are too few. They
/// come in input order, with no scores.
std::vector<ScoredDocument> find_candidates(const IndexedCorpus& indexed, const BlendQuery& asked, std::size_t count,
                                            DocumentSet open, const Context& context) {
  constexpr std::size_t kByWords = 1000;
  constexpr std::size_t kByVectors = 200;
  constexpr std::size_t kByTopics = 200;
  const std::size_t enough = std::max(count, kByWords);
  const std::uint64_t postings = std::max<std::uint64_t>(indexed.corpus.size() / 2, 500'000);
  const bool is_short = asked.longness < 0.5;
  std::vector<ScoredDocument> hits =
      indexed.words.likely_best(is_short ? WordModel::kBm25 : WordModel::kTfIdf, is_short ? asked.bm25 : asked.tfidf,
                                enough, postings, open, context, asked.query.literals);
  if (!asked.vector.empty() && (asked.vector_weight() > 0.25 || hits.size() < count)) {
    const std::size_t wanted = std::max(kByVectors, hits.size() < count ? count : 0);
    std::ranges::copy(search_vectors(indexed.corpus, asked.vector, wanted, /*sure=*/10, open, context),
                      std::back_inserter(hits));
  }
  if (hits.size() < enough && asked.use_topics && !asked.query.topics.empty()) {
    for (const ScoredDocument& hit : hits) open.remove(hit.document);
    const auto levels = indexed.at_levels(asked.query, {0, indexed.topics.size()});
    if (open.count() > 0)
      std::ranges::copy(search_topics(levels, Similarity::kCosine, kByTopics, open, context), std::back_inserter(hits));
  }
  std::ranges::sort(hits, {}, &ScoredDocument::document);
  hits.erase(std::ranges::unique(hits, {}, &ScoredDocument::document).begin(), hits.end());
  for (ScoredDocument& hit : hits) hit.score = 0;
  return hits;
}

}  // namespace

std::vector<ScoredDocument> blend(const IndexedCorpus& indexed, const Query& query, const BlendSettings& settings,
                                  std::size_t count, DocumentSet open, const Context& context) {
  BlendQuery asked = weigh_for_blend(indexed, query, settings.use_topics);
  std::vector<ScoredDocument> hits = find_candidates(indexed, asked, count, std::move(open), context);
  if (hits.empty()) return {};
  const Candidates candidates(indexed, hits, context);
  asked.terms = match_terms(indexed, candidates, asked.bm25, query.literals);
  const auto add = [&](const auto& kinds) {
    std::vector<Signal> signals(kinds.size());
    parallel_for(context, {0, kinds.size()}, 1,
                 [&](Range one) { signals[one.begin] = kinds[one.begin](asked, candidates, context); });
    for (const Signal& signal : signals) {
      for (std::size_t i = 0; i < signal.scores.size(); ++i) hits[i].score += signal.weight * signal.scores[i];
    }
  };
  add(kQuerySignals);

  // A long query says enough itself, but a person's marks always count.
  asked.trust = settings.relevant.empty() && settings.irrelevant.empty() ? 1 - asked.longness : 1;
  asked.feedback = gather_feedback(indexed, hits, settings.relevant, settings.irrelevant);
  add(kFeedbackSignals);
  const double shortness = 1 - asked.longness - asked.pageness;
  if (shortness > 0.1) lift_by_neighbours(indexed, 0.8 * shortness, hits);
  keep_best(hits, count);
  return hits;
}

}  // namespace topicsmith
