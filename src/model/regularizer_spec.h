#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "topicsmith/model/regularizers/background_share.h"
#include "topicsmith/model/regularizers/biterms.h"
#include "topicsmith/model/regularizers/decorrelation.h"
#include "topicsmith/model/regularizers/hierarchy_sparsing.h"
#include "topicsmith/model/regularizers/improve_coherence.h"
#include "topicsmith/model/regularizers/label_regularization.h"
#include "topicsmith/model/regularizers/net_plsa.h"
#include "topicsmith/model/regularizers/one_topic.h"
#include "topicsmith/model/regularizers/smooth_phi.h"
#include "topicsmith/model/regularizers/smooth_ptdw.h"
#include "topicsmith/model/regularizers/smooth_theta.h"
#include "topicsmith/model/regularizers/smooth_time.h"
#include "topicsmith/model/regularizers/specified_sparsity.h"
#include "topicsmith/model/regularizers/topic_segmentation.h"
#include "topicsmith/model/regularizers/topic_selection.h"

namespace topicsmith {

using RegularizerKind = std::variant<SmoothPhi, SmoothTheta, Decorrelation, LabelRegularization, SpecifiedSparsity,
                                     ImproveCoherence, Biterms, TopicSelection, NetPlsa, SmoothTime, HierarchySparsing,
                                     SmoothPtdw, TopicSegmentation, BackgroundShare, OneTopic>;

/// How a strength varies over the passes, which count from 1.
struct Schedule {
  int from = 1;
  std::optional<int> until;
  std::optional<int> ramp;      // passes in which it grows evenly to full strength
  std::vector<double> factors;  // for pass `from` and those after it; the last one stays

  [[nodiscard]] double factor(int pass) const;
  /// The pass from which the factor stays the same.
  [[nodiscard]] int settled() const;
};

/// A regulariser as the user asks for it.
struct RegularizerSpec : Schedule {
  RegularizerKind kind;
  double tau = 1;
  bool absolute = false;
  std::vector<std::string> topics;      // ids, "subject", "background" or "all"; none means "subject"
  std::vector<std::string> modalities;  // none means all
  std::optional<int> level;             // from 1; otherwise every level that has its topics
  std::optional<double> gamma;          // Φ: a relative τ is a share of each topic's own mass (1), or of all (0)
  std::optional<double> sparsity;       // the share of zeros to reach, in place of τ
  std::vector<double> alpha_iter;       // Θ: a factor for each inner pass; the last one stays

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] bool acts_on_phi() const;
  [[nodiscard]] bool acts_on_theta() const;
  [[nodiscard]] bool needs_cooccurrences() const;
  /// Whether it adds α_t + f_w β_t ≥ 0 to every counter, which a sparse Φ holds as its floor.
  [[nodiscard]] bool is_plain_smoothing() const;
  [[nodiscard]] bool works_on_sparse_rows() const;
  /// Whether it reads documents by their numbers, as for the order of their words, so that a sample will not do.
  [[nodiscard]] bool needs_every_document() const;
  [[nodiscard]] bool covers(const Topic& topic) const;
  /// Whether it can act on a level with these topics, which an edit may have changed.
  [[nodiscard]] bool suits(std::span<const Topic> level_topics) const;
  /// Throws a UsageError for what is wrong whatever the model.
  void validate() const;

  static RegularizerSpec of(RegularizerKind kind, double tau, std::vector<std::string> topics = {});
  /// With default parameters. Any letter case; SparsePhi and SparseTheta are the smoothers with τ negated.
  static RegularizerSpec named(std::string_view name, double tau);
};

bool names_topic(std::string_view name, const Topic& topic);

}  // namespace topicsmith
