#pragma once

#include "topicsmith/analysis/design.h"
#include "topicsmith/analysis/significance.h"
#include "topicsmith/base/statistics.h"

// Least squares of topics' shares, with intervals that allow for clusters. Every interval of a share comes from here.
namespace topicsmith {

struct Coefficient {
  double value = 0;
  double error = 0;  // the CR2 standard error, which without clusters is HC2
  double low = 0;    // of the 95% interval, which is wider than that error gives where the evidence is thin
  double high = 0;
  double p = 1;  // under 0.05 if the interval is clear of 0
};

/// For each of the design's columns but the first, a coefficient for each topic. Its rows go with the sample's
/// documents.
std::vector<std::vector<Coefficient>> regress_shares(const Design& design, const ClusteredSample& sample,
                                                     const ShareSpread& spread, SharesOf shares_of,
                                                     const Context& context);

/// Each topic's mean in a group of the documents that `spread` is about.
std::vector<Estimate> mean_shares(const ClusteredSample& group, const ShareSpread& spread, SharesOf shares_of,
                                  const Context& context);

}  // namespace topicsmith
