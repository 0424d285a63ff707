#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdint>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/segment.h"

namespace topicsmith {

enum class WordModel : std::uint8_t { kBm25, kTfIdf };

/// What a model knows of a document: BM25's k1 (1 − b + b · length / mean length), and 1 / its TF-IDF vector's norm.
/// Or of a token: its largest document weight under each model.
using ByWordModel = std::array<float, 2>;

inline constexpr float kBm25K1 = 1.2F;
inline constexpr float kBm25B = 0.75F;

extern const std::array<float, 64> kDampedCounts;

/// damp(), from a table for the usual counts.
inline float damp_quickly(float count) {
  const auto whole = static_cast<std::size_t>(static_cast<int>(std::min(count, 63.0F)));
  return static_cast<float>(whole) == count ? kDampedCounts[whole] : static_cast<float>(damp(count));
}

/// A score is Σ_w (the query's weight of w) × this, so all that depends on the token is on the query's side.
inline float document_weight(WordModel model, float count, const ByWordModel& document) {
  if (model == WordModel::kBm25) return count * (kBm25K1 + 1) / (count + document[0]);
  return damp_quickly(count) * document[1];
}

inline double bm25_idf(double df, double documents) { return std::log(1 + (documents - df + 0.5) / (df + 0.5)); }

/// Sets the first of each document's two numbers.
void set_length_terms(std::span<const float> lengths, std::span<ByWordModel> documents);

/// The weights of a corpus's tokens.
class WordWeights {
 public:
  WordWeights(const Vocabulary& vocabulary, std::size_t documents);

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] std::size_t documents() const { return static_cast<std::size_t>(documents_); }
  [[nodiscard]] bool is_phrase(TokenId token) const {
    return phrases_ && vocabulary_.stats(token).modality == *phrases_;
  }
  /// BM25's is ln(1 + (N − df + ½) / (df + ½)), and TF-IDF's 1 + ln((1 + N) / (1 + df)). A phrase's words count too, so
  /// its product with itself is scaled by 0.3.
  [[nodiscard]] double idf(WordModel model, TokenId token) const;
  [[nodiscard]] double bm25_idf(double df) const { return topicsmith::bm25_idf(df, documents_); }
  /// TF-IDF's idf from a table, and 0 for a token of one document, which makes it like no other.
  [[nodiscard]] float telling(TokenId token) const { return std::max(0.0F, signed_idf(token)); }
  /// A document's length without its phrases, and 1 / its TF-IDF vector's norm.
  [[nodiscard]] std::pair<float, float> measure(const Document& document) const;

  /// The query's side of the score.
  [[nodiscard]] std::vector<TokenCount> weigh_query(WordModel model, std::span<const TokenCount> counts) const;

 private:
  /// Negative for a token of one document.
  [[nodiscard]] float signed_idf(TokenId token) const {
    const float known = signed_idfs_[token].load(std::memory_order_relaxed);
    return known != 0 ? known : work_out_idf(token);
  }
  [[nodiscard]] float work_out_idf(TokenId token) const;

  const Vocabulary& vocabulary_;
  double documents_;
  std::optional<ModalityId> phrases_;
  mutable std::vector<std::atomic<float>> signed_idfs_;  // by token; 0 until it is asked for
};

}  // namespace topicsmith
