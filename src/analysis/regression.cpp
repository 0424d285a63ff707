#include "topicsmith/analysis/regression.h"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "topicsmith/base/parallel.h"

// A coefficient is Σ a y over the documents, with the weights a = X M and M = (XᵀX)⁻¹. With the residuals e, its CR2
// variance (Bell and McCaffrey) is the sum over clusters of (Σ ã e)², where ã = (I − H)^(−1/2) a and H = X M Xᵀ within
// the cluster. That makes up for how the fit leans towards the cluster's own shares.
namespace topicsmith {
namespace {

constexpr std::size_t kMostSeriesTerms = 200;

/// Few pieces, since each holds sums for every column and topic.
std::size_t regression_grain(std::size_t items) { return std::max<std::size_t>(2048, items / 16 + 1); }

void add_multiple(std::span<double> sum, double factor, const auto* values) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * values[i];
}

/// Adds the values' squares to the sums, and leaves zeros.
void move_squares(std::span<double> values, std::span<double> sums) {
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] += values[i] * values[i];
  std::ranges::fill(values, 0);
}

/// Rows of equal length, in memory that is another's.
struct RowsOf {
  std::span<double> cells;
  std::size_t width;

  [[nodiscard]] std::span<double> operator[](std::size_t row) const { return cells.subspan(row * width, width); }
};

/// Gives a and ã for the rows of one cluster after another. It works on the few columns that a cluster has: over those,
/// ã = X (I − M XᵀX)^(−1/2) M, by the binomial series. Most clusters weigh so little that two terms are enough.
class ClusterWeights {
 public:
  explicit ClusterWeights(const Design& design)
      : plain(design.columns()), adjusted(design.columns()), design_(design), slots_(design.columns(), kUnused) {}

  void start(std::span<const std::size_t> rows) {
    for (const std::size_t column : used_) slots_[column] = kUnused;
    used_.clear();
    for (const std::size_t row : rows) {
      for (const Design::Entry& entry : design_.row(row)) {
        if (slots_[entry.column] != kUnused) continue;
        slots_[entry.column] = used_.size();
        used_.push_back(entry.column);
      }
    }
    find_leverage(rows);
    sum_series();
  }

  /// Sets `plain` and `adjusted`.
  void read(std::size_t row) {
    std::ranges::fill(plain, 0);
    std::ranges::fill(adjusted, 0);
    for (const auto [column, value] : design_.row(row)) {
      add_multiple(plain, value, design_.inverse()[column].data());
      add_multiple(adjusted, value, &series_[slots_[column] * design_.columns()]);
    }
  }

  std::vector<double> plain;  // by column
  std::vector<double> adjusted;

 private:
  static constexpr std::size_t kUnused = ~std::size_t{0};

  void find_leverage(std::span<const std::size_t> rows) {
    const std::size_t size = used_.size();
    leverage_.assign(size * size, 0);
    for (const std::size_t row : rows) {
      for (std::size_t i = 0; i < size; ++i) {
        const std::span<const double> inverse = design_.inverse()[used_[i]];
        double weight = 0;
        for (const auto [column, value] : design_.row(row)) weight += inverse[column] * value;
        for (const auto [column, value] : design_.row(row)) leverage_[i * size + slots_[column]] += weight * value;
      }
    }
  }

  // It diverges for a value that one cluster alone has, but only along what the residuals lack.
  void sum_series() {
    const std::size_t size = used_.size();
    const std::size_t width = design_.columns();
    term_.clear();
    for (const std::size_t column : used_)
      term_.insert(term_.end(), design_.inverse()[column].begin(), design_.inverse()[column].end());
    series_ = term_;
    const auto largest = [&] { return std::abs(std::ranges::max(term_, {}, [](double x) { return std::abs(x); })); };
    const double negligible = 1e-6 * largest();
    for (std::size_t k = 1; k <= kMostSeriesTerms && largest() > negligible; ++k) {
      next_.assign(term_.size(), 0);
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j)
          add_multiple(RowsOf{next_, width}[i], leverage_[i * size + j] * ratio(2 * k - 1, 2 * k), &term_[j * width]);
      }
      term_.swap(next_);
      add_multiple(series_, 1, term_.data());
    }
  }

  const Design& design_;
  std::vector<std::size_t> slots_;  // by column: its place among the used ones
  std::vector<std::size_t> used_;
  std::vector<double> leverage_;  // M XᵀX, used × used
  std::vector<double> series_;    // used × columns, as are the next
  std::vector<double> term_;
  std::vector<double> next_;
};

/// Sums of one coefficient's weights over one cluster.
struct WeightSums {
  double sum = 0;
  double squares = 0;
  double cubes = 0;
  double adjusted_sum = 0;
  double adjusted_squares = 0;

  void add(double plain, double adjusted) {
    sum += plain;
    squares += plain * plain;
    cubes += plain * plain * plain;
    adjusted_sum += adjusted;
    adjusted_squares += adjusted * adjusted;
  }
};

/// What a coefficient's weights would give if all shares were spread alike, with the correlation ρ in a cluster. A
/// cluster's variance is then γ = (1 − ρ) Σ a² + ρ (Σ a)² of a share's, and γ̃ is the same with ã.
struct WeightMoments {
  static constexpr std::size_t kSize = 7;

  void add(const WeightSums& own, double times = 1) const {
    const double alike = own.sum * own.sum;
    const double adjusted_alike = own.adjusted_sum * own.adjusted_sum;
    const std::array<double, kSize> terms{own.squares,
                                          alike,
                                          own.cubes,
                                          alike * own.sum,
                                          own.squares * own.adjusted_squares,
                                          own.squares * adjusted_alike + alike * own.adjusted_squares,
                                          alike * adjusted_alike};
    add_multiple(sums, times, terms.data());
  }

  [[nodiscard]] double second(double rho) const { return std::lerp(sums[0], sums[1], rho); }
  [[nodiscard]] double third(double rho) const { return std::lerp(sums[2], sums[3], rho); }
  /// Satterthwaite's, (Σ γ)² / Σ γ γ̃. For two groups it is Welch's, and for a value of one cluster next to 0.
  [[nodiscard]] double degrees_of_freedom(double rho) const {
    return ratio(second(rho) * second(rho), (1 - rho) * ((1 - rho) * sums[4] + rho * sums[5]) + rho * rho * sums[6]);
  }

  std::span<double> sums;
};

/// How sure a coefficient is. A small group that lacks a rare topic by chance has no residuals, and so would seem sure.
/// Hence two guards:
///
/// - Its variance is raised towards what all the documents give, by as much as it is expected to see little of the
///   topic. That lends it a few degrees of freedom.
/// - A share's variance is about φ μ (1 − μ) at the mean μ. So a bound is where the variance that would hold there puts
///   it, as in Wilson's interval.
class Uncertainty {
 public:
  Uncertainty(double variance, const WeightMoments& weights, const ShareSpread& spread, std::size_t topic)
      : error_(std::sqrt(variance)),
        centre_(spread.centre(topic)),
        student_(weights.degrees_of_freedom(spread.likeness(topic)) + kLentFreedom),
        t_squared_(std::pow(boost::math::quantile(student_, 0.975), 2)) {
    const double rho = spread.likeness(topic);
    const double most = std::max(0.0, centre_ * (1 - centre_));
    const double unseen = ratio(kUnseenEvidence, spread.clusters());
    const double dispersion = (spread.variance(topic) + unseen) / (most + unseen);  // φ; 1 if no document has the topic
    const double lent = kLentEvidence / (kLentEvidence + weights.degrees_of_freedom(rho) * most);
    variance_ = std::max(variance, std::lerp(variance, dispersion * most * weights.second(rho), lent));
    skew_ = dispersion * ratio(weights.third(rho), weights.second(rho));
  }

  [[nodiscard]] Estimate of_share(double share) const {
    const double slope = skew_ * (1 - 2 * share);
    return {std::clamp(share, 0.0, 1.0), std::max(0.0, share - reach(-slope, skew_)),
            std::min(1.0, share + reach(slope, skew_))};
  }

  /// Its p is read off the interval, and so only a greater variance counts: a smaller would make a finding of one
  /// document in a small group.
  [[nodiscard]] Coefficient of_effect(double effect) const {
    const double slope = skew_ * (1 - 2 * centre_);
    const double error_at_zero = std::sqrt(variance_ + std::max(0.0, -slope * effect));
    const double p = error_at_zero > 1e-7 ? 2 * boost::math::cdf(student_, -std::abs(effect) / error_at_zero) : 1;
    return {effect, error_, effect - reach(std::max(0.0, -slope), 0), effect + reach(std::max(0.0, slope), 0), p};
  }

 private:
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

  static constexpr double kLentEvidence = 0.25;  // in clusters that are wholly in the topic, as is the next
  static constexpr double kUnseenEvidence = 0.1;
  static constexpr double kLentFreedom = 4;

  /// The δ ≥ 0 with δ² = t² (variance + slope δ − bend δ²).
  [[nodiscard]] double reach(double slope, double bend) const {
    const double scale = t_squared_ / (1 + t_squared_ * bend);
    const double half = scale * slope / 2;
    return half + std::sqrt(half * half + scale * variance_);
  }

  double error_;
  double centre_;
  boost::math::students_t_distribution<double, InDoubles> student_;
  double t_squared_;
  double variance_ = 0;
  double skew_ = 0;  // φ Σ a³ / Σ a², which for a mean is φ / n
};

/// Most clusters are one document, for which (Σ ã e)² = ã² e². Those with equal rows of X have one ã, so their e² are
/// summed before they meet the columns.
class LoneDocuments {
 public:
  LoneDocuments(const Design& design, RowsOf totals) : design_(design), totals_(totals), weights_(design) {}

  void add(std::size_t row, std::span<const double> residuals) {
    if (groups_.size() == kMostGroups) flush();
    const auto entries = design_.row(row);
    const std::string_view key(reinterpret_cast<const char*>(entries.data()), entries.size_bytes());
    const auto [place, is_new] = places_.try_emplace(key, groups_.size());
    if (is_new) groups_.push_back({row, 0, std::vector<double>(residuals.size())});
    Group& group = groups_[place->second];
    ++group.documents;
    for (std::size_t t = 0; t < residuals.size(); ++t) group.squares[t] += residuals[t] * residuals[t];
  }

  void flush() {
    for (const Group& group : groups_) {
      weights_.start({&group.row, 1});
      weights_.read(group.row);
      for (std::size_t j = 0; j < design_.columns(); ++j) {
        WeightSums own;
        own.add(weights_.plain[j], weights_.adjusted[j]);
        add_multiple(totals_[j].first(group.squares.size()), own.adjusted_squares, group.squares.data());
        WeightMoments{totals_[j].subspan(group.squares.size())}.add(own, group.documents);
      }
    }
    groups_.clear();
    places_.clear();
  }

 private:
  static constexpr std::size_t kMostGroups = 1024;

  struct Group {
    std::size_t row;
    double documents;
    std::vector<double> squares;  // Σ e², by topic
  };

  const Design& design_;
  RowsOf totals_;
  ClusterWeights weights_;
  std::vector<Group> groups_;
  std::unordered_map<std::string_view, std::size_t> places_;
};

class ShareRegression {
 public:
  ShareRegression(const Design& design, const ClusteredSample& sample, const ShareSpread& spread, SharesOf shares_of,
                  const Context& context)
      : design_(design), sample_(sample), spread_(spread), shares_of_(shares_of), topics_(spread.topics()) {
    fit(context);
    sums_ = parallel_sum(context, {0, sample.clusters()}, regression_grain(sample.clusters()),
                         design.columns() * (topics_ + WeightMoments::kSize),
                         [&](Range clusters, std::span<double> sums) { add_clusters(clusters, sums, context); });
  }

  [[nodiscard]] double value(std::size_t column, std::size_t topic) const { return values_[column * topics_ + topic]; }

  Uncertainty uncertainty(std::size_t column, std::size_t topic) {
    const std::span<double> sums = RowsOf{sums_, topics_ + WeightMoments::kSize}[column];
    return {sums[topic], {sums.subspan(topics_)}, spread_, topic};
  }

 private:
  void fit(const Context& context) {
    const std::size_t rows = sample_.documents().size();
    const std::size_t columns = design_.columns();
    const std::vector<double> products =  // Xᵀy
        parallel_sum(context, {0, rows}, regression_grain(rows), columns * topics_,
                     [&](Range piece, std::span<double> sums) {
                       std::vector<float> shares(topics_);
                       for (std::size_t row = piece.begin; row < piece.end; ++row) {
                         shares_of_(sample_.documents()[row], shares);
                         for (const auto [column, value] : design_.row(row))
                           add_multiple(RowsOf{sums, topics_}[column], value, shares.data());
                       }
                     });
    values_.resize(products.size());
    for (std::size_t i = 0; i < columns; ++i) {
      for (std::size_t j = 0; j < columns; ++j)
        add_multiple(RowsOf{values_, topics_}[i], design_.inverse()[i][j], &products[j * topics_]);
    }
  }

  void find_residuals(std::size_t row, std::span<float> shares, std::span<double> residuals) const {
    shares_of_(sample_.documents()[row], shares);
    std::ranges::copy(shares, residuals.begin());
    for (const auto [column, value] : design_.row(row)) add_multiple(residuals, -value, &values_[column * topics_]);
  }

  void add_clusters(Range clusters, std::span<double> sums, const Context& context) const {
    const std::size_t columns = design_.columns();
    const RowsOf totals{sums, topics_ + WeightMoments::kSize};
    ClusterWeights weights(design_);
    LoneDocuments alone(design_, totals);
    std::vector<float> shares(topics_);
    std::vector<double> residuals(topics_);
    std::vector<double> scores(columns * topics_);  // Σ ã e
    std::vector<WeightSums> own(columns);
    for (std::size_t cluster = clusters.begin; cluster < clusters.end; ++cluster) {
      context.check();
      const std::span<const std::size_t> rows = sample_.places(cluster);
      if (rows.size() == 1) {
        find_residuals(rows.front(), shares, residuals);
        alone.add(rows.front(), residuals);
        continue;
      }
      weights.start(rows);
      for (const std::size_t row : rows) {
        find_residuals(row, shares, residuals);
        weights.read(row);
        for (std::size_t j = 0; j < columns; ++j) {
          own[j].add(weights.plain[j], weights.adjusted[j]);
          add_multiple(RowsOf{scores, topics_}[j], weights.adjusted[j], residuals.data());
        }
      }
      for (std::size_t j = 0; j < columns; ++j) {
        move_squares(RowsOf{scores, topics_}[j], totals[j]);
        WeightMoments{totals[j].subspan(topics_)}.add(std::exchange(own[j], {}));
      }
    }
    alone.flush();
  }

  const Design& design_;
  const ClusteredSample& sample_;
  const ShareSpread& spread_;
  SharesOf shares_of_;
  std::size_t topics_;
  std::vector<double> values_;  // columns × topics
  std::vector<double> sums_;    // for each column, its variance for each topic, and then its WeightMoments
};

}  // namespace

std::vector<std::vector<Coefficient>> regress_shares(const Design& design, const ClusteredSample& sample,
                                                     const ShareSpread& spread, SharesOf shares_of,
                                                     const Context& context) {
  ShareRegression regression(design, sample, spread, shares_of, context);
  std::vector<std::vector<Coefficient>> found(design.columns() - 1);
  for (std::size_t column = 1; column < design.columns(); ++column) {
    for (std::size_t t = 0; t < spread.topics(); ++t)
      found[column - 1].push_back(regression.uncertainty(column, t).of_effect(regression.value(column, t)));
  }
  return found;
}

std::vector<Estimate> mean_shares(const ClusteredSample& group, const ShareSpread& spread, SharesOf shares_of,
                                  const Context& context) {
  const Design ones(group.documents().size(), {});
  ShareRegression regression(ones, group, spread, shares_of, context);
  std::vector<Estimate> means;
  for (std::size_t t = 0; t < spread.topics(); ++t)
    means.push_back(regression.uncertainty(0, t).of_share(regression.value(0, t)));
  return means;
}

}  // namespace topicsmith
