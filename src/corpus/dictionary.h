#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/corpus/amount.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

/// A modality to train on. A plain weight multiplies its counts. A share makes its total that share of the main
/// modality's total. Weight 0 leaves it out.
struct ModalityChoice {
  std::string name;
  std::optional<Amount> weight;

  /// NAME, NAME:2.5 or NAME:50%.
  static ModalityChoice parse(std::string_view text);
};

/// The tokens of a model, which are the rows of Φ, grouped by modality. Modality 0 is the main one.
class Dictionary {
 public:
  /// `weights` are λ by modality.
  Dictionary(Vocabulary tokens, std::vector<double> weights);

  /// Takes the chosen modalities of `kept`, which lists a corpus's tokens by modality. The main one is the first.
  static Dictionary select(const Vocabulary& corpus, std::span<const std::vector<TokenId>> kept,
                           std::span<const ModalityChoice> choices);

  [[nodiscard]] const Vocabulary& tokens() const { return tokens_; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] std::size_t modality_count() const { return weights_.size(); }
  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  [[nodiscard]] Range rows(std::size_t modality) const { return rows_[modality]; }
  /// Σ tf over a modality.
  [[nodiscard]] double total(std::size_t modality) const { return totals_[modality]; }
  /// λ_m N_m.
  [[nodiscard]] double mass(std::size_t modality) const { return weights_[modality] * totals_[modality]; }
  /// A token's share of its modality.
  [[nodiscard]] double frequency(std::size_t row) const { return tokens_[row].tf / totals_[tokens_[row].modality]; }

  /// λ n_dw: what a count adds to the likelihood.
  [[nodiscard]] float weigh(TokenId row, float count) const;

  [[nodiscard]] std::optional<TokenId> find(std::string_view modality, std::string_view key) const;
  /// The row of each token of a corpus.
  [[nodiscard]] std::vector<std::optional<TokenId>> rows_of(const Vocabulary& corpus) const;

 private:
  Vocabulary tokens_;
  std::vector<double> weights_;
  std::vector<Range> rows_;
  std::vector<double> totals_;
};

}  // namespace topicsmith
