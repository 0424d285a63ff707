#pragma once

#include "topicsmith/analysis/significance.h"
#include "topicsmith/base/context.h"
#include "topicsmith/base/statistics.h"

namespace topicsmith {

// Estimates of shares, with intervals. Documents are taken to be independent.

/// Each topic's mean over the documents, with the percentile interval of 400 bootstrap resamples.
std::vector<Estimate> mean_shares(std::span<const std::size_t> documents, std::size_t topics, SharesOf shares_of,
                                  const Context& context);

struct Slope : Estimate {
  double share = 0;  // the mean over all times
  double p = 1;
};

/// Least squares of each topic's share on the documents' times, which go with `documents`.
std::vector<Slope> share_slopes(std::span<const std::size_t> documents, std::span<const double> times,
                                std::size_t topics, SharesOf shares_of, const Context& context);

}  // namespace topicsmith
