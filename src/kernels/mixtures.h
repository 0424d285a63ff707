#pragma once

#include <functional>
#include <span>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"
#include "topicsmith/kernels/sparse_phi.h"

namespace topicsmith::kernels {

/// Probabilities below this count as 0, which also keeps every product clear of denormals.
inline constexpr float kMinProbability = 1e-16F;

struct InnerPass {
  std::size_t document;          // in the corpus
  int number;                    // from 0
  float length;                  // Σ_w n_dw
  std::span<const float> theta;  // before this pass
  std::span<const float> n_td;
  std::span<const std::uint16_t> shortlist;  // the topics that those stand for; none means all, in order

  // The document itself. An E-step that has no such rows gives no tokens.
  std::span<const std::uint32_t> tokens;
  const float* counts = nullptr;
  const float* const* rows = nullptr;  // φ_w of each token, over the places of θ
  std::span<float> memo;               // a row that lasts from one pass to the next, for one hook to use

  /// Calls `visit(place, topic)` for each place in θ and n_td. Two loops, so that the first can be vectorised.
  void for_each_topic(const auto& visit) const {
    if (shortlist.empty()) {
      for (std::size_t t = 0; t < theta.size(); ++t) visit(t, t);
    } else {
      for (std::size_t k = 0; k < shortlist.size(); ++k) visit(k, shortlist[k]);
    }
  }
};

/// Adds the regularisers' r_td to `sum`, a matrix's row that starts as n_td.
using ThetaHook = std::function<void(const InnerPass&, std::span<float> sum)>;

struct DocumentFit {
  float log_likelihood = 0;     // Σ_w n_dw ln p(w|d), over the tokens with p(w|d) > 0
  float explained = 0;          // Σ_w n_dw over those tokens
  bool has_impossible = false;  // whether there are others
};

struct InnerRules {
  int passes;
  const ThetaHook& hook;  // may be empty
  float tolerance = 0;    // the passes stop once one moves θ by less, as Σ_t |Δθ_t|
};

struct MixtureJob {
  const SparseMatrix& counts;     // documents × tokens
  std::size_t first_document;     // the number of its first row
  MatrixView<const float> phi;    // tokens × topics
  const SparsePhi* sparse_phi;    // in its place, unless null
  MatrixView<const float> start;  // θ before the first pass: one row for all, or one for each document
  InnerRules rules;

  MatrixView<float> theta;      // out: documents × topics
  std::span<float> ratios;      // out: n_dw / p(w|d) under the final θ, for each cell of the counts
  std::span<DocumentFit> fits;  // out: one per document
};

/// Repeats θ_t ← norm_t(θ_t Σ_w n_dw φ_wt / p(w|d) + r_td) for each of the documents.
/// If regularisers clip every topic away, the one with the largest n_td takes all.
void fit_mixtures(const MixtureJob& job, Range documents);

inline constexpr std::size_t kShortestList = 32;
inline constexpr std::size_t kLongestList = 128;

struct ShortlistJob {
  const SparseMatrix& counts;
  std::size_t first_document;
  const SparsePhi& phi;
  std::size_t subjects;  // the later topics are background, and on every shortlist
  InnerRules rules;      // the hook sees the listed subjects and then the background topics
  float least_share;     // of a topic in the result

  std::span<float> ratios;
  std::span<DocumentFit> fits;

  /// A longer document has room for more: one for every four tokens. With the background topics they fill whole
  /// vectors.
  [[nodiscard]] std::size_t listed_subjects(std::size_t tokens) const {
    const std::size_t backgrounds = phi.topics() - subjects;
    return padded(std::clamp(tokens / 4, kShortestList, kLongestList) + backgrounds - 1) - backgrounds;
  }
  [[nodiscard]] std::size_t most_topics() const { return padded(kLongestList + phi.topics() - subjects); }
};

/// The same from equal shares, but after the first pass each document follows only a shortlist of its likeliest topics.
/// Returns θ of these documents, with the topics ascending.
SparseMatrix fit_shortlists(const ShortlistJob& job, Range documents);

}  // namespace topicsmith::kernels
