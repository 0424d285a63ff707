#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace topicsmith {

struct Estimate {
  double mean = 0;
  double low = 0;  // of the 95% interval
  double high = 0;
};

double mean_of(std::span<const double> values);

/// With linear interpolation, as NumPy's default. 0 if there are no values.
double quantile(std::vector<double> values, double share);

/// The mean, and the percentile interval of 2,000 resamples that depend only on the number of values.
Estimate bootstrap_mean(std::span<const double> values);

}  // namespace topicsmith
