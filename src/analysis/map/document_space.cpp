#include "topicsmith/analysis/map/document_space.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/collection.h"
#include "topicsmith/model/count_walks.h"
#include "topicsmith/search/closeness.h"

namespace topicsmith {
namespace {

/// Of a point's squared length. Topics alone would put all short texts of one topic on one spot, and words alone would
/// scatter a topic.
struct PartShares {
  float words;
  float topics;
  float vector;
};
constexpr PartShares kWithoutVectors{0.75F, 0.25F, 0};
constexpr PartShares kWithVectors{0.15F, 0.1F, 0.75F};

constexpr std::size_t kMostWordsOfPoint = 64;
constexpr float kLeastTopicShare = 0.05F;

/// Of all the words that two documents share. The model's own lacks the rare ones, which tell the nearest neighbours,
/// and those of documents that came after it.
std::optional<Dictionary> shared_words(const IndexedCorpus& indexed) {
  const Vocabulary& vocabulary = indexed.vocabulary;
  const std::vector<ModalityChoice> choices{{indexed.model.dictionary.tokens().modalities().front()}};
  const auto modality = vocabulary.find_modality(choices[0].name);
  if (!modality) return std::nullopt;
  std::vector<std::vector<TokenId>> kept(vocabulary.modalities().size());
  for (TokenId id = 0; id < vocabulary.size(); ++id) {
    if (vocabulary.stats(id).modality == *modality && vocabulary.stats(id).df > 1) kept[*modality].push_back(id);
  }
  if (kept[*modality].empty()) return std::nullopt;
  return Dictionary::select(vocabulary, kept, choices,
                            {.damped = true, .boilerplate = indexed.model.dictionary.weighting().boilerplate});
}

/// The weightiest cell has the least. Weights above 0 are in the order of their bits.
constexpr auto kWeightOrder = [](TokenCount cell) {
  return std::uint64_t{~std::bit_cast<std::uint32_t>(cell.count)} << 32 | cell.token;
};

/// To that squared length, which it returns, unless there are no cells.
float scale_cells(std::span<TokenCount> cells, float share) {
  double square = 0;
  for (const TokenCount cell : cells) square += static_cast<double>(cell.count) * cell.count;
  for (TokenCount& cell : cells) cell.count = static_cast<float>(cell.count * std::sqrt(share / square));
  return cells.empty() ? 0 : share;
}

/// Sorted by this, documents stand by their topics and their weightiest word, and copies side by side.
struct PointKey {
  std::uint32_t topic = 0;
  std::uint32_t second_topic = 0;
  std::uint32_t word = 0;
  std::uint64_t hash = 0;  // of the whole point; 0 if there is none

  auto operator<=>(const PointKey&) const = default;
};

/// Makes a point for each document, in their order.
class PointMaker {
 public:
  PointMaker(const IndexedCorpus& indexed, const std::optional<Dictionary>& words, std::size_t documents)
      : indexed_(indexed),
        mean_(indexed.corpus.dimensions() > 0 ? mean_vector(indexed.corpus) : std::vector<float>()),
        shares_(mean_.empty() ? kWithoutVectors : kWithVectors) {
    for (std::size_t row = 0; words && row < words->size(); ++row)
      idfs_.push_back(
          static_cast<float>(1 + std::log(ratio(1 + indexed.corpus.size(), 1 + words->tokens().stats(row).df))));
    first_columns_.push_back(idfs_.size());
    for (const TopicIndex& level : indexed.topics) first_columns_.push_back(first_columns_.back() + level.subjects());
    keys.resize(documents);
    if (mean_.empty()) return;
    vectors = Matrix<std::int8_t>(keys.size(), mean_.size());
    scales.resize(keys.size());
  }

  [[nodiscard]] std::size_t columns() const { return first_columns_.back(); }

  /// `cells` are the document's counts of words, and become its terms. Threads may add different documents at once.
  void add(std::size_t row, std::size_t document, std::vector<TokenCount>& cells) {
    for (TokenCount& cell : cells) cell.count *= idfs_[cell.token];
    std::erase_if(cells, [](TokenCount cell) { return cell.count <= 0; });
    const std::size_t words = std::min(cells.size(), kMostWordsOfPoint);
    std::ranges::nth_element(cells, cells.begin() + static_cast<std::ptrdiff_t>(words), {}, kWeightOrder);
    cells.resize(words);
    std::ranges::sort(cells, {}, kWeightOrder);
    PointKey& key = keys[row];
    key.word = cells.empty() ? 0 : cells[0].token;
    float square = scale_cells(cells, shares_.words);
    square += add_topics(document, cells, key);
    square += add_vector(row, document);
    if (square == 0) return;
    for (TokenCount& cell : cells) cell.count /= std::sqrt(square);
    std::ranges::sort(cells, {}, kWeightOrder);
    key.hash = hash_bytes({reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(TokenCount)});
    if (mean_.empty()) return;
    scales[row] /= std::sqrt(square);
    key.hash = hash_bytes({reinterpret_cast<const char*>(vectors[row].data()), mean_.size()}, key.hash);
  }

  std::vector<PointKey> keys;
  Matrix<std::int8_t> vectors;
  std::vector<float> scales;

 private:
  /// √θ at every level, so that broad topics are regions too.
  float add_topics(std::size_t document, std::vector<TokenCount>& cells, PointKey& key) const {
    const TopicTree& tree = indexed_.assignment.tree();
    const std::size_t finest = indexed_.topics.size() - 1;
    ThetaEntries leaves;
    if (indexed_.assignment.is_corrected(document)) {
      if (const auto leaf = indexed_.assignment.main_topic(document, finest))
        leaves = {{static_cast<std::uint32_t>(*leaf), 1}};
    } else if (indexed_.assignment.has_weights(document)) {
      indexed_.topics[finest].subject_shares(document, leaves);
    }
    std::erase_if(leaves, [](ThetaEntry entry) { return entry.weight < kLeastTopicShare; });
    std::vector<TokenCount> topics;
    for (std::size_t level = 0; level <= finest; ++level) {
      tree.for_each_weight(leaves, level, [&](std::size_t topic, double weight) {
        topics.push_back({static_cast<TokenId>(first_columns_[level] + topic), static_cast<float>(weight)});
      });
    }
    merge_counts(topics);
    for (TokenCount& topic : topics) topic.count = std::sqrt(topic.count);
    const float share = scale_cells(topics, shares_.topics);
    cells.insert(cells.end(), topics.begin(), topics.end());

    std::ranges::sort(leaves, std::greater(), [](ThetaEntry entry) { return std::pair(entry.weight, entry.topic); });
    key.topic = leaves.empty() ? static_cast<std::uint32_t>(tree.leaves()) : leaves[0].topic;
    key.second_topic = leaves.size() > 1 ? leaves[1].topic : key.topic;
    return share;
  }

  /// Less the corpus's mean, which all texts share and which would make hubs.
  float add_vector(std::size_t row, std::size_t document) {
    if (mean_.empty() || indexed_.corpus[document].vectors().empty()) return 0;
    std::vector<float> vector(mean_.size());
    indexed_.corpus[document].vectors().mean(vector);
    for (std::size_t i = 0; i < vector.size(); ++i) vector[i] -= mean_[i];
    TextVectors packed;
    packed.add(0, 1, vector);
    if (packed.passages.empty()) return 0;
    std::ranges::copy(packed.values, vectors[row].begin());
    scales[row] = packed.passages[0].scale * std::sqrt(shares_.vector);
    return shares_.vector;
  }

  const IndexedCorpus& indexed_;
  std::vector<float> mean_;
  PartShares shares_;
  std::vector<float> idfs_;
  std::vector<std::size_t> first_columns_;  // of each level's topics, and their end
};

/// With transactions taken apart.
void list_words(const Counts& counts, std::size_t row, std::vector<TokenCount>& cells) {
  for_each_count(counts, row, [&](TokenId word, float count) { cells.push_back({word, count}); });
  if (counts.transactions.cells(row).size() > 0) merge_counts(cells);
}

constexpr std::size_t kDocumentsOfPiece = 64;

/// By piece, the terms of its documents.
std::vector<SparseMatrix> read_terms(const IndexedCorpus& indexed, const std::optional<Dictionary>& words,
                                     std::span<const std::size_t> documents, PointMaker& maker,
                                     const Context& context) {
  const std::size_t size = documents.size();
  std::optional<Collection> collection;
  if (words)
    collection.emplace(indexed.corpus, indexed.vocabulary, *words, context.silent(), BlockLimits{.cached_bytes = 0});
  std::vector<SparseMatrix> pieces((size + kDocumentsOfPiece - 1) / kDocumentsOfPiece);
  for (std::size_t first = 0; first < size; first += kSweepDocuments) {
    context.report("Reading the documents", ratio(first, size));
    parallel_for(context, {first, std::min(size, first + kSweepDocuments)}, kDocumentsOfPiece, [&](Range piece) {
      const Counts counts =
          collection ? collection->read(documents.subspan(piece.begin, piece.size()), context.silent()) : Counts();
      SparseMatrix& terms = pieces[piece.begin / kDocumentsOfPiece];
      std::vector<TokenCount> cells;
      for (std::size_t row = piece.begin; row < piece.end; ++row) {
        cells.clear();
        if (collection) list_words(counts, row - piece.begin, cells);
        maker.add(row, documents[row], cells);
        for (const TokenCount cell : cells) terms.add(cell.token, cell.count);
        terms.end_row();
      }
    });
    indexed.corpus.release_counts();
  }
  return pieces;
}

}  // namespace

DocumentSpace DocumentSpace::of(const IndexedCorpus& indexed, const Context& context) {
  std::vector<std::size_t> all(indexed.corpus.size());
  std::iota(all.begin(), all.end(), 0);
  return of(indexed, all, context);
}

DocumentSpace DocumentSpace::of(const IndexedCorpus& indexed, std::span<const std::size_t> documents,
                                const Context& context) {
  const std::optional<Dictionary> words = shared_words(indexed);
  PointMaker maker(indexed, words, documents.size());
  const std::vector<SparseMatrix> pieces = read_terms(indexed, words, documents, maker, context);
  std::vector<std::pair<PointKey, std::uint32_t>> order;
  for (std::uint32_t d = 0; d < maker.keys.size(); ++d) {
    if (maker.keys[d].hash != 0) order.emplace_back(maker.keys[d], d);
  }
  std::ranges::sort(order);

  DocumentSpace space{.columns = maker.columns(), .words = words ? words->size() : 0};
  space.point_of.assign(maker.keys.size(), kNoPoint);
  if (!maker.scales.empty()) space.vectors = Matrix<std::int8_t>(order.size(), maker.vectors.columns());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto& [key, document] = order[i];
    if (i == 0 || key != order[i - 1].first) {
      if (!maker.scales.empty()) {
        std::ranges::copy(maker.vectors[document], space.vectors[space.size()].begin());
        space.scales.push_back(maker.scales[document]);
      }
      const SparseMatrix& piece = pieces[document / kDocumentsOfPiece];
      const Range cells = piece.cells(document % kDocumentsOfPiece);
      for (std::size_t cell = cells.begin; cell < cells.end; ++cell)
        space.terms.add(piece.columns[cell], piece.values[cell]);
      space.terms.end_row();
      space.topics.push_back(key.topic);
    }
    space.point_of[document] = static_cast<std::uint32_t>(space.size() - 1);
  }
  return space;
}

}  // namespace topicsmith
