#include "topicsmith/measures/matching.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "topicsmith/base/key_index.h"

namespace topicsmith {
namespace {

void shift_prices(double step, const std::vector<bool>& reached, std::span<const std::size_t> owners,
                  std::span<double> row_prices, std::span<double> column_prices, std::span<double> slack) {
  for (std::size_t j = 0; j < reached.size(); ++j) {
    if (reached[j]) {
      row_prices[owners[j]] += step;
      column_prices[j] -= step;
    } else {
      slack[j] -= step;
    }
  }
}

Matrix<double> sum_over_shared(const TopWordLists& rows, const TopWordLists& columns, const auto& term) {
  KeyMap<std::vector<std::pair<std::size_t, float>>> holders;  // by word: the columns that have it
  for (std::size_t j = 0; j < columns.size(); ++j) {
    for (const auto [word, weight] : columns[j]) holders[word].emplace_back(j, weight);
  }
  Matrix<double> sums(rows.size(), columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const auto [word, weight] : rows[i]) {
      for (const auto& [j, other] : holders[word]) sums[i][j] += term(weight, other);
    }
  }
  return sums;
}

}  // namespace

std::vector<std::optional<std::size_t>> best_matching(MatrixView<const double> costs) {
  // Padded to a square with zeros. Column `size` is where each row's search starts.
  const std::size_t size = std::max(costs.rows, costs.columns);
  constexpr double kFar = std::numeric_limits<double>::max();
  std::vector<double> row_prices(size + 1);
  std::vector<double> column_prices(size + 1);
  std::vector<std::size_t> owners(size + 1, size);
  for (std::size_t row = 0; row < size; ++row) {
    std::vector<double> slack(size + 1, kFar);
    std::vector<std::size_t> came_from(size + 1, size);
    std::vector<bool> reached(size + 1);
    std::size_t column = size;
    for (owners[size] = row; owners[column] != size;) {
      reached[column] = true;
      const std::size_t owner = owners[column];
      std::size_t nearest = size;
      for (std::size_t j = 0; j < size; ++j) {
        if (reached[j]) continue;
        const double cost =
            (owner < costs.rows && j < costs.columns ? costs[owner][j] : 0) - row_prices[owner] - column_prices[j];
        if (cost < slack[j]) came_from[j] = column;
        slack[j] = std::min(slack[j], cost);
        // Of equals, a free column ends the search at once.
        if (std::pair(slack[j], owners[j] != size) < std::pair(slack[nearest], owners[nearest] != size)) nearest = j;
      }
      shift_prices(slack[nearest], reached, owners, row_prices, column_prices, slack);
      column = nearest;
    }
    for (; column != size; column = came_from[column]) owners[column] = owners[came_from[column]];
  }
  std::vector<std::optional<std::size_t>> matched(costs.rows);
  for (std::size_t j = 0; j < costs.columns; ++j) {
    if (owners[j] < costs.rows) matched[owners[j]] = j;
  }
  return matched;
}

Matrix<double> unshared_words(const TopWordLists& rows, const TopWordLists& columns) {
  Matrix<double> shared = sum_over_shared(rows, columns, [](float /*p*/, float /*q*/) { return 1; });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (double& value : shared[i]) value = 1 - ratio(value, rows[i].size());
  }
  return shared;
}

Matrix<double> jaccard_distances(const TopWordLists& rows, const TopWordLists& columns) {
  const auto masses = [](const TopWordLists& lists) {
    std::vector<double> sums(lists.size());
    for (std::size_t i = 0; i < lists.size(); ++i) {
      for (const WeightedToken& word : lists[i]) sums[i] += word.weight;
    }
    return sums;
  };
  const std::vector<double> row_masses = masses(rows);
  const std::vector<double> column_masses = masses(columns);
  Matrix<double> shared = sum_over_shared(rows, columns, [](float p, float q) { return std::min(p, q); });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j)
      shared[i][j] = 1 - ratio(shared[i][j], row_masses[i] + column_masses[j] - shared[i][j]);
  }
  return shared;
}

TopWordLists subject_words(const Level& level, Range rows, std::size_t count) {
  TopWordLists all = top_tokens(level.phi, rows, count);
  TopWordLists lists;
  for (std::size_t t = 0; t < all.size(); ++t) {
    if (level.topics[t].is_live_subject()) lists.push_back(std::move(all[t]));
  }
  return lists;
}

}  // namespace topicsmith
