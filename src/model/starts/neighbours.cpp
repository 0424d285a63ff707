#include "topicsmith/model/starts/neighbours.h"

#include <algorithm>
#include <bit>

#include "topicsmith/kernels/products.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr std::size_t kNeighbours = 15;
constexpr std::size_t kRescored = 40;         // candidates that get an exact score
constexpr std::size_t kPostingsOfWord = 200;  // those in which it weighs most
constexpr std::size_t kPostingsOfDocument = 1500;
constexpr std::size_t kSearchedWords = 64;
constexpr float kLatentWeight = 0.3F;
constexpr float kSharedBesideVectors = 0.4F;

struct Weighted {
  std::uint32_t item;
  float weight;
};

/// Keeps the `count` weightiest, in no order. Ties go by a hash, since the first documents would become hubs.
void keep_weightiest(std::vector<Weighted>& items, std::size_t count, std::uint32_t salt) {
  if (items.size() <= count) return;
  const auto key = [salt](const Weighted& one) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(one.weight)} << 32 | ((one.item ^ salt) * 2654435761U);
  };
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), std::greater(), key);
  items.resize(count);
}

/// Keeps up to `count`, each with its share of their leads over the next.
void keep_leads(std::vector<Weighted>& items, std::size_t count) {
  if (items.empty()) return;
  keep_weightiest(items, count + 1, 0);
  const float least = std::ranges::min(items, {}, &Weighted::weight).weight;
  std::erase_if(items, [&](const Weighted& one) { return one.weight <= least; });
  float total = 0;
  for (Weighted& one : items) total += one.weight -= least;
  for (Weighted& one : items) one.weight /= total;
}

/// By word.
std::vector<std::vector<Weighted>> short_postings(const Sample& sample, std::span<const float> words,
                                                  const Context& context) {
  const ColumnIndex& index = sample.by_word;
  std::vector<std::vector<Weighted>> postings(sample.words);
  for_rows_by_cells(context, index.offsets, 1 << 14, [&](Range columns) {
    std::vector<Weighted> all;
    for (std::size_t c = columns.begin; c < columns.end; ++c) {
      all.clear();
      for (std::size_t i = index.offsets[c]; i < index.offsets[c + 1]; ++i)
        all.push_back({index.entries[i].row, words[index.entries[i].cell]});
      keep_weightiest(all, kPostingsOfWord, index.columns[c]);
      postings[index.columns[c]] = all;
    }
  });
  return postings;
}

/// For one thread.
class NeighbourFinder {
 public:
  NeighbourFinder(const Sample& sample, std::span<const float> words, MatrixView<const float> latent,
                  std::span<const std::vector<Weighted>> postings, const VectorNeighbours* vectors)
      : counts_(sample.counts),
        points_(sample.points),
        vectors_(vectors),
        words_(words),
        latent_(latent),
        postings_(postings),
        scores_(sample.counts.rows()),
        touched_(kPostingsOfDocument + kPostingsOfWord + 1),
        own_words_(sample.words) {}

  /// Adds the document's row.
  void find(std::uint32_t document, SparseMatrix& nearest) {
    gather_candidates(document);
    keep_weightiest(candidates_, kRescored, document);
    if (vectors_ != nullptr) add_by_vectors(document);
    rescore(document);
    if (vectors_ != nullptr) {
      keep_leads(candidates_, kNeighbours);
    } else {
      keep_weightiest(candidates_, kNeighbours, document);
    }
    for (const auto [other, likeness] : candidates_) nearest.add(other, likeness);
    nearest.end_row();
  }

 private:
  void gather_candidates(std::uint32_t document) {
    const Range cells = counts_.cells(document);
    terms_.clear();
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell)
      terms_.push_back({counts_.columns[cell], words_[cell]});
    keep_weightiest(terms_, kSearchedWords, 0);
    std::ranges::sort(terms_, std::greater(), [](const Weighted& term) { return std::pair(term.weight, term.item); });

    std::size_t read = 0;
    std::size_t touched = 0;
    for (const auto [word, weight] : terms_) {
      if (read >= kPostingsOfDocument) break;
      read += postings_[word].size();
      for (const auto [other, its_weight] : postings_[word]) {
        touched_[touched] = other;
        touched += scores_[other] == 0 ? 1 : 0;  // a branch here could not be predicted
        scores_[other] += weight * its_weight;
      }
    }
    scores_[document] = 0;
    take_best_scored(std::span(touched_).first(touched));
  }

  /// Most scores are far below the best, and one comparison rules each of those out.
  void take_best_scored(std::span<const std::uint32_t> touched) {
    candidates_.clear();
    float least = 0;
    for (const std::uint32_t other : touched) {
      const float score = std::exchange(scores_[other], 0);
      if (score <= least) continue;
      candidates_.push_back({other, score});
      if (candidates_.size() < 3 * kRescored) continue;
      keep_weightiest(candidates_, kRescored, other);
      least = std::ranges::min(candidates_, {}, &Weighted::weight).weight;
    }
  }

  void add_by_vectors(std::uint32_t document) {
    const SparseMatrix& nearest = vectors_->nearest;
    for (std::size_t cell = nearest.offsets[document]; cell < nearest.offsets[document + 1]; ++cell)
      candidates_.push_back({nearest.columns[cell], 0});
    std::ranges::sort(candidates_, {}, &Weighted::item);
    candidates_.erase(std::ranges::unique(candidates_, {}, &Weighted::item).begin(), candidates_.end());
  }

  void rescore(std::uint32_t document) {
    const Range cells = counts_.cells(document);
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) own_words_[counts_.columns[cell]] = words_[cell];
    for (auto& [other, score] : candidates_) {
      const Range its = counts_.cells(other);
      const float shared = kernels::gathered_dot(own_words_, std::span(counts_.columns).subspan(its.begin, its.size()),
                                                 words_.subspan(its.begin, its.size()));
      const float latent = kLatentWeight * std::max(0.0F, kernels::row_dot(latent_[document], latent_[other]));
      if (vectors_ == nullptr) {
        score = shared + latent;
      } else {  // with 2 added, as keep_weightiest cannot order negative numbers
        score = 2 + kernels::row_dot(points_[document], points_[other]) +
                vectors_->word_weight * (kSharedBesideVectors * shared + latent);
      }
    }
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) own_words_[counts_.columns[cell]] = 0;
  }

  const SparseMatrix& counts_;
  MatrixView<const float> points_;
  const VectorNeighbours* vectors_;
  std::span<const float> words_;
  MatrixView<const float> latent_;
  std::span<const std::vector<Weighted>> postings_;
  std::vector<float> scores_;  // by document; zeros between calls, as is own_words_
  std::vector<std::uint32_t> touched_;
  std::vector<float> own_words_;
  std::vector<Weighted> terms_;
  std::vector<Weighted> candidates_;
};

/// A + Aᵀ with rows that sum to 1. A pair that is in both keeps two cells.
SparseMatrix symmetric_means(const SparseMatrix& nearest) {
  const SparseMatrix reverse = transposed(nearest, nearest.rows());
  SparseMatrix graph;
  for (std::size_t document = 0; document < nearest.rows(); ++document) {
    for (const SparseMatrix* half : {&nearest, &reverse}) {
      for (std::size_t cell = half->offsets[document]; cell < half->offsets[document + 1]; ++cell)
        graph.add(half->columns[cell], half->values[cell]);
    }
    normalize(std::span(graph.values).subspan(graph.offsets.back()));
    graph.end_row();
  }
  return graph;
}

}  // namespace

SparseMatrix neighbour_graph(const Sample& sample, std::span<const float> words, MatrixView<const float> latent,
                             const Context& context, const VectorNeighbours* vectors) {
  constexpr std::size_t kPiece = 512;
  const std::vector<std::vector<Weighted>> postings = short_postings(sample, words, context);
  std::vector<SparseMatrix> pieces((sample.counts.rows() + kPiece - 1) / kPiece);
  parallel_for(context, {0, sample.counts.rows()}, kPiece, [&](Range documents) {
    NeighbourFinder finder(sample, words, latent, postings, vectors);
    for (std::size_t document = documents.begin; document < documents.end; ++document)
      finder.find(static_cast<std::uint32_t>(document), pieces[documents.begin / kPiece]);
  });
  return symmetric_means(stack_rows(pieces));
}

}  // namespace topicsmith
