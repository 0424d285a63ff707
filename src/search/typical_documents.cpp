#include "topicsmith/search/typical_documents.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/key_index.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/search/near_duplicates.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostCompared = 2000;  // of a topic's documents
constexpr std::size_t kMostRead = 300;       // of those, in a large corpus: the ones that it weighs most in
constexpr std::size_t kMostSketched = 100;
constexpr std::size_t kCentreWords = 50;

using RankedDocuments = std::vector<std::pair<double, std::size_t>>;

/// How near documents are to one topic.
class TopicCentre {
 public:
  TopicCentre(const ModelledCorpus& source, std::span<const float> idf, std::span<const WeightedToken> words)
      : source_(source),
        idf_(idf),
        words_(words.size()),
        doubt_(ratio(source.model.dictionary.total(0), source.model.documents) / 2) {
    for (const auto [row, weight] : words) {
      words_.add(row);
      centre_.push_back(weight);
    }
  }

  /// The cosine, but for the centre's norm. A few words are weak evidence, so short documents count for less.
  double nearness(std::size_t document) {
    source_.corpus[document].all_counts(cells_);
    const Range main_rows = source_.model.dictionary.rows(0);
    double product = 0;
    double squares = 0;
    double length = 0;
    for (const auto [token, count] : cells_) {
      const std::optional<TokenId> row = source_.rows[token];
      if (!row || !main_rows.contains(*row)) continue;
      const double damped = damp(count);
      const double x = damped * idf_[token];
      if (const auto word = words_.find(*row)) product += x * (centre_[*word] * idf_[token]);
      squares += x * x;
      length += damped;
    }
    return ratio(product, std::sqrt(squares)) * ratio(length, length + doubt_);
  }

 private:
  const ModelledCorpus& source_;
  std::span<const float> idf_;  // by the corpus's token
  KeyIndex words_;
  std::vector<float> centre_;  // their weights in the topic
  double doubt_;
  std::vector<TokenCount> cells_;
};

std::vector<std::size_t> best_without_copies(const ModelledCorpus& source, RankedDocuments ranked) {
  std::ranges::stable_sort(ranked, std::greater(), &RankedDocuments::value_type::first);
  // Exact copies score alike, and need no sketch.
  ranked.erase(std::ranges::unique(ranked, {}, &RankedDocuments::value_type::first).begin(), ranked.end());
  ranked.resize(std::min(ranked.size(), kMostSketched));
  std::vector<std::size_t> best;
  std::vector<Sketch> sketches;
  for (const auto& [score, document] : ranked) {
    if (best.size() == kTypicalDocuments) break;
    Sketch sketch(source.corpus[document], source.is_prose);
    if (std::ranges::any_of(sketches, [&](const Sketch& other) { return other.nearly_equals(sketch); })) continue;
    sketches.push_back(std::move(sketch));
    best.push_back(document);
  }
  return best;
}

}  // namespace

TopicDocuments find_typical_documents(const ModelledCorpus& source, std::size_t level, const TopicDocuments& own,
                                      FunctionRef<double(std::size_t document, std::size_t topic)> weight,
                                      const Context& context) {
  const Dictionary& dictionary = source.model.dictionary;
  std::vector<float> idf(source.vocabulary.size());
  for (std::size_t token = 0; token < idf.size(); ++token)
    idf[token] = static_cast<float>(std::log1p(ratio(source.corpus.size(), source.vocabulary.stats(token).df)));
  const auto tops = top_tokens(source.model.levels[level].phi, dictionary.rows(0), kCentreWords);
  TopicDocuments typical(tops.size());
  parallel_for(context, {0, own.size()}, 1, [&](Range piece) {
    const std::size_t t = piece.begin;
    if (own[t].empty()) return;
    TopicCentre centre(source, idf, tops[t]);
    RankedDocuments ranked;
    for (const std::size_t i : spread_sample(own[t].size(), kMostCompared))
      ranked.emplace_back(weight(own[t][i], t), own[t][i]);
    if (is_large(source.corpus.size()) && ranked.size() > kMostRead) {
      std::ranges::stable_sort(ranked, std::greater(), &RankedDocuments::value_type::first);
      ranked.resize(kMostRead);
    }
    for (auto& [score, document] : ranked) score *= centre.nearness(document);
    typical[t] = best_without_copies(source, std::move(ranked));
  });
  source.corpus.release_counts();
  return typical;
}

}  // namespace topicsmith
