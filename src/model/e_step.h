#pragma once

#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/kernels/mixtures.h"
#include "topicsmith/model/collection.h"
#include "topicsmith/model/phi.h"

namespace topicsmith {

/// How θ is found for a document, given Φ.
struct ThetaRules {
  Matrix<float> start;  // one row for all documents, or one for each
  int passes = 10;
  kernels::ThetaHook regularize;
  float tolerance = 0;  // the passes stop once one moves θ by less, as Σ_t |Δθ_t|
  /// With these many subject topics first and equal shares as the start, a document on a sparse Φ follows only its
  /// shortlist: the topics that its first inner pass, over all of them, ranks highest. 0 means all topics.
  std::size_t subjects = 0;
};

struct Mixtures {
  Matrix<float> theta;        // documents × topics; a document with no usable token keeps the start
  std::vector<float> ratios;  // n_dw / p(w|d) by cell
  std::vector<kernels::DocumentFit> fits;
};

/// A row of the result depends on that document alone.
Mixtures fit_theta(const Block& block, const Phi& phi, const ThetaRules& rules, const Context& context);

struct SparseMixtures {
  SparseMatrix theta;  // with the topics ascending; a document with no usable token has none
  std::vector<float> ratios;
  std::vector<kernels::DocumentFit> fits;
};

/// The same θ, without its zeros.
SparseMixtures fit_sparse_theta(const Block& block, const Phi& phi, const ThetaRules& rules, const Context& context);

struct TopicCounts {
  Matrix<float> n_td;
  std::vector<float> ratios;
};

/// One inner pass from θ, over all topics.
TopicCounts count_all_topics(const Block& block, const kernels::SparsePhi& phi, MatrixView<const float> theta,
                             const Context& context);

/// How well Φ explains a set of documents.
struct Likelihood {
  explicit Likelihood(std::size_t tokens) : impossible(tokens) {}

  double log_likelihood = 0;       // Σ n_dw ln p(w|d), over the tokens with p(w|d) > 0
  double explained = 0;            // Σ n_dw over those tokens
  double unexplained = 0;          // and over the others
  std::vector<double> impossible;  // the same by token

  void add(const SparseMatrix& counts, std::span<const float> ratios, std::span<const kernels::DocumentFit> fits);
  void reset();
  /// Over all tokens. One with p(w|d) = 0 is scored by its frequency in the corpus, or over-sparsing would look best.
  [[nodiscard]] double total(const Dictionary& dictionary) const;
  [[nodiscard]] double perplexity(const Dictionary& dictionary) const;
};

/// What a set of documents contributes to the next Φ.
struct Counters : Likelihood {
  Counters(std::size_t tokens, std::size_t topics) : Likelihood(tokens), n_wt(tokens, topics) {}

  Matrix<double> n_wt;
  Mixtures room;  // e_step's, kept because clearing fresh pages for each block takes a tenth of a pass

  void clear(const Context& context);
  void clear_n_wt(const Context& context);
};

/// Adds the block's counters. θ is found in parallel over documents and the counters in parallel over tokens,
/// so each sum has one order whatever the number of threads.
void e_step(const Block& block, MatrixView<const float> phi, const ThetaRules& rules, Counters& counters,
            const Context& context);

/// The second half of e_step, for a block without transactions.
void add_counters(const Block& block, MatrixView<const float> phi, const Mixtures& mixtures, Counters& counters,
                  const Context& context);

}  // namespace topicsmith
