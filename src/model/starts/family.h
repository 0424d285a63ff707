#pragma once

#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith {

/// The texts of one broad topic, in groups by their words. A group k is a distribution that leans on the family's, f:
///
///     p(w|k) = (n_wk + μ f_w) / (n_k + μ)
///
/// A text is always scored with its own counts left out, so a group gains only by words that its texts share. Axes
/// cannot do this job: what tells sibling topics apart is a few words each, which are far down any spectrum.
class Family {
 public:
  /// Deals the texts, which are rows of counts, into that many groups, and moves each to its best until few move.
  /// There must be a text for each group, and none ends empty. μ is the size of one of `expected` groups.
  Family(const SparseMatrix& texts, std::size_t groups, double expected, std::uint64_t seed);

  /// By text.
  [[nodiscard]] const std::vector<std::size_t>& groups() const { return groups_; }

  struct Join {
    std::size_t from;
    std::size_t into;
    double loss;  // of log-likelihood, or the largest of any earlier join if that is more
  };
  /// Joins the two groups that lose least by it, until one is left. `groups()` stays as it was.
  std::vector<Join> join_all();

 private:
  void keep_shared_words(const SparseMatrix& texts);
  void add(std::size_t text, std::size_t group, float sign);
  [[nodiscard]] std::size_t best_group(std::size_t text, std::span<float> scores) const;
  /// By group: what it would lose if it were joined with this one.
  [[nodiscard]] std::vector<double> losses_with(std::size_t group) const;

  SparseMatrix texts_;          // with the words numbered anew
  std::vector<float> usual_;    // by word: its mean count in a text that has it
  std::vector<float> inverse_;  // by word: 1 / (μ f_w)
  double mu_ = 0;
  std::vector<std::size_t> groups_;
  Matrix<float> counts_;  // words × groups
  Matrix<float> lifts_;   // ln(1 + n_wk / (μ f_w))
  std::vector<double> lengths_;
  std::vector<std::size_t> sizes_;
};

}  // namespace topicsmith
