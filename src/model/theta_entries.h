#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "topicsmith/base/sparse.h"
#include "topicsmith/model/phi.h"

namespace topicsmith {

struct ThetaEntry {
  std::uint32_t topic;
  float weight;
};

/// One document's θ without its zeros, by ascending topic. With many topics, it has a few of them.
using ThetaEntries = std::vector<ThetaEntry>;

ThetaEntries entries_of(std::span<const float> theta);
// These replace `entries`.
void list_entries(std::span<const float> theta, ThetaEntries& entries);
void list_entries(const SparseMatrix& theta, std::size_t row, ThetaEntries& entries);

std::vector<float> theta_in_full(std::span<const ThetaEntry> entries, std::size_t topics);

double sum_of(std::span<const ThetaEntry> entries);
double norm_of(std::span<const ThetaEntry> entries);
double dot(std::span<const ThetaEntry> entries, std::span<const float> by_topic);

/// Leaves the first `subjects` topics.
void keep_subjects(ThetaEntries& entries, std::size_t subjects);
/// The same, scaled to sum to 1; none if they have no share.
void keep_subject_shares(ThetaEntries& entries, std::size_t subjects);

/// The first of equals. There must be one.
inline ThetaEntry largest_entry(std::span<const ThetaEntry> entries) {
  return std::ranges::max(entries, {}, &ThetaEntry::weight);
}

/// p(w|d) = Σ_t φ_wt θ_td, for one document at a time. On a sparse Φ a word costs its entries or the document's.
class WordProbabilities {
 public:
  /// Φ must outlive it.
  explicit WordProbabilities(const Phi& phi);

  void set_theta(std::span<const ThetaEntry> entries);
  [[nodiscard]] double operator()(TokenId row) const;

 private:
  const kernels::SparsePhi* sparse_;
  SharedMatrix dense_;
  ThetaEntries entries_;
  std::vector<float> theta_;    // the same in full
  std::vector<double> floors_;  // Σ_t θ_t a_t and Σ_t θ_t b_t, for each modality
};

}  // namespace topicsmith
