#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/corpus/amount.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

class Boilerplate;
class Landmarks;

/// A modality to train on. A plain weight multiplies its counts. A share makes its total that share of the main
/// modality's total. Weight 0 leaves it out.
struct ModalityChoice {
  std::string name;
  std::optional<Amount> weight;

  /// NAME, NAME:2.5 or NAME:50%.
  static ModalityChoice parse(std::string_view text);
};

/// Each modality once, where it was first named, with the last weight that it was given.
std::vector<ModalityChoice> merge_choices(std::vector<ModalityChoice> earlier,
                                          const std::vector<ModalityChoice>& later);

/// The tf of a token that a model has and its training documents lack.
inline constexpr double kUnseenCount = 1e-9;

/// How counts enter the likelihood.
struct Weighting {
  std::vector<double> modalities;                  // λ
  std::map<std::string, double> transactions;      // κ by type; with none listed all are 1, otherwise the rest are 0
  bool damped = false;                             // a count n above 1 weighs 1 + ln n
  std::vector<double> masses;                      // by modality, where transactions make them differ from λ_m N_m
  std::shared_ptr<const Boilerplate> boilerplate;  // null if repeats count in full; it has a file of its own
  std::shared_ptr<const Landmarks> landmarks;      // null if vectors are no modality; likewise
};

/// The tokens of a model, which are the rows of Φ, grouped by modality. Modality 0 is the main one. Copies are cheap.
class Dictionary {
 public:
  Dictionary(Vocabulary tokens, Weighting weighting);

  /// Takes the chosen modalities of `kept`, which lists a corpus's tokens by modality. The main one is the first.
  static Dictionary select(const Vocabulary& corpus, std::span<const std::vector<TokenId>> kept,
                           std::span<const ModalityChoice> choices, Weighting weighting = {});

  /// The same tokens and weights, with their counts in other documents. A token that those lack has a df of 0.
  [[nodiscard]] Dictionary recounted(const Corpus& corpus, const Vocabulary& vocabulary) const;

  /// The same, after each modality has gained those of `kept` that it lacked. They come last in it.
  [[nodiscard]] Dictionary grown(const Corpus& corpus, const Vocabulary& vocabulary,
                                 std::span<const std::vector<TokenId>> kept) const;

  /// The same with landmarks as its last modality, counted in a corpus. A share is of the main modality.
  [[nodiscard]] Dictionary with_landmarks(std::shared_ptr<const Landmarks> landmarks, Amount weight,
                                          const Corpus& corpus, const Context& context) const;

  [[nodiscard]] const Vocabulary& tokens() const { return tokens_; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] std::size_t modality_count() const { return rows_.size(); }
  [[nodiscard]] const Weighting& weighting() const { return weighting_; }
  [[nodiscard]] double weight(std::size_t modality) const { return weighting_.modalities[modality]; }
  [[nodiscard]] Range rows(std::size_t modality) const { return rows_[modality]; }
  [[nodiscard]] ModalityId modality_of(std::size_t row) const {
    return rows_.front().contains(row) ? 0 : tokens_.stats(row).modality;
  }
  /// The modalities that people can read, which are all but the landmarks.
  [[nodiscard]] std::size_t shown_modalities() const { return rows_.size() - (weighting_.landmarks ? 1 : 0); }
  [[nodiscard]] Range landmark_rows() const { return weighting_.landmarks ? rows_.back() : Range{size(), size()}; }
  /// The rows before those.
  [[nodiscard]] std::size_t terms() const { return landmark_rows().begin; }
  /// Appends the cells of a text's vectors, if it has landmarks.
  void count_vectors(VectorsView vectors, std::vector<TokenCount>& cells) const;
  /// N_m: Σ tf over a modality. In a damped dictionary, tf is the damped total.
  [[nodiscard]] double total(std::size_t modality) const { return totals_[modality]; }
  /// The sum of a modality's weighted counts.
  [[nodiscard]] double mass(std::size_t modality) const {
    return weighting_.masses.empty() ? plain_weight_ * weight(modality) * totals_[modality]
                                     : weighting_.masses[modality];
  }
  void set_masses(std::vector<double> masses) { weighting_.masses = std::move(masses); }
  [[nodiscard]] double total_mass() const;
  /// A token's share of its modality.
  [[nodiscard]] double frequency(std::size_t row) const {
    const TokenStats& token = tokens_.stats(row);
    return token.tf / totals_[token.modality];
  }

  /// λ n_dw: what a count adds to the likelihood.
  [[nodiscard]] float weigh(TokenId row, float count) const;
  /// κ n_dx.
  [[nodiscard]] float weigh_transaction(const std::string& type, float count) const;

  [[nodiscard]] std::optional<TokenId> find(std::string_view modality, std::string_view key) const;
  [[nodiscard]] std::optional<TokenId> row_of(const Vocabulary& corpus, TokenId id) const {
    const Token token = corpus[id];
    return find(corpus.modalities()[token.modality], token.key);
  }
  /// The row of each token of a corpus.
  [[nodiscard]] std::vector<std::optional<TokenId>> rows_of(const Vocabulary& corpus) const;

 private:
  Vocabulary tokens_;
  Weighting weighting_;
  double plain_weight_;  // κ of tokens that stand alone
  std::vector<Range> rows_;
  std::vector<double> totals_;
};

}  // namespace topicsmith
