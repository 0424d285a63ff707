#include "topicsmith/model/phi_column.h"

#include <algorithm>
#include <utility>

#include "topicsmith/model/rows/phi_arrays.h"

namespace topicsmith {
namespace {

using ExcessLists = std::vector<std::vector<WeightedToken>>;

ExcessLists list_dense(MatrixView<const float> phi, Range topics) {
  require_room_in_full(topics.size(), phi.rows);
  ExcessLists lists(topics.size());
  parallel_for({}, topics, kRowPadding, [&](Range few) {  // as many as share a cache line
    for (TokenId w = 0; w < phi.rows; ++w) {
      for (std::size_t t = few.begin; t < few.end; ++t) {
        if (phi[w][t] > 0) lists[t - topics.begin].push_back({w, phi[w][t]});
      }
    }
    for (std::size_t t = few.begin; t < few.end; ++t) lists[t - topics.begin].shrink_to_fit();
  });
  return lists;
}

ExcessLists list_sparse(const kernels::SparsePhi& phi, Range topics) {
  ExcessLists lists(topics.size());
  for (TokenId w = 0; w < phi.tokens(); ++w) {
    for (std::size_t i = phi.offsets[w]; i < phi.offsets[w + 1]; ++i) {
      if (topics.contains(phi.columns[i]) && phi.excess[i] > 0)
        lists[phi.columns[i] - topics.begin].push_back({w, phi.excess[i]});
    }
  }
  for (auto& list : lists) list.shrink_to_fit();
  return lists;
}

}  // namespace

PhiColumn::PhiColumn(std::span<const float> excess, std::vector<float> floors) {
  std::vector<WeightedToken> listed;
  for (TokenId w = 0; w < excess.size(); ++w) {
    if (excess[w] > 0) listed.push_back({w, excess[w]});
  }
  listed.shrink_to_fit();
  *this = listing(std::move(listed), std::move(floors));
}

PhiColumn PhiColumn::listing(std::vector<WeightedToken> excess, std::vector<float> floors) {
  PhiColumn column;
  column.excess_ = std::make_shared<const std::vector<WeightedToken>>(std::move(excess));
  column.floors_ = std::move(floors);
  return column;
}

std::span<const WeightedToken> PhiColumn::excess() const {
  return excess_ ? std::span(*excess_) : std::span<const WeightedToken>();
}

bool PhiColumn::has_floor() const {
  return std::ranges::any_of(floors_, [](float floor) { return floor > 0; });
}

bool PhiColumn::operator==(const PhiColumn& other) const {
  return (floors_ == other.floors_ || (!has_floor() && !other.has_floor())) &&
         std::ranges::equal(excess(), other.excess());
}

std::vector<float> PhiColumn::values(const Dictionary& dictionary, std::optional<Range> rows) const {
  const Range chosen = rows.value_or(Range{0, dictionary.size()});
  std::vector<float> phi(chosen.size());
  for (std::size_t w = chosen.begin; w < chosen.end && is_sparse(); ++w) {
    const std::size_t m = dictionary.modality_of(w);
    phi[w - chosen.begin] = floors_[2 * m] + static_cast<float>(dictionary.frequency(w)) * floors_[2 * m + 1];
  }
  const std::span<const WeightedToken> listed = excess();
  for (auto token = std::ranges::lower_bound(listed, chosen.begin, {}, &WeightedToken::row);
       token != listed.end() && token->row < chosen.end; ++token) {
    phi[token->row - chosen.begin] += token->weight;
  }
  return phi;
}

std::vector<double> PhiColumn::totals(const Dictionary& dictionary) const {
  std::vector<double> sums(dictionary.modality_count());
  for (std::size_t m = 0; m < sums.size() && is_sparse(); ++m)
    sums[m] = floors_[2 * m] * static_cast<double>(dictionary.rows(m).size()) + floors_[2 * m + 1];  // Σ f_w = 1
  for (const auto [row, weight] : excess()) sums[dictionary.modality_of(row)] += weight;
  return sums;
}

PhiColumn PhiColumn::scaled(const Dictionary& dictionary, std::span<const double> factors) const {
  std::vector<WeightedToken> listed(excess().begin(), excess().end());
  for (auto& [row, weight] : listed) weight = static_cast<float>(weight * factors[dictionary.modality_of(row)]);
  std::vector<float> floors = floors_;
  for (std::size_t i = 0; i < floors.size(); ++i) floors[i] = static_cast<float>(floors[i] * factors[i / 2]);
  return listing(std::move(listed), std::move(floors));
}

PhiColumn PhiColumn::normalized(const Dictionary& dictionary) const {
  std::vector<double> factors = totals(dictionary);
  for (double& factor : factors) factor = ratio(1, factor);
  return scaled(dictionary, factors);
}

PhiColumns columns_of(const Phi& phi, std::optional<Range> topics) {
  const Range chosen = topics.value_or(Range{0, phi.columns});
  const kernels::SparsePhi* sparse = phi.sparse();
  ExcessLists lists = sparse != nullptr ? list_sparse(*sparse, chosen) : list_dense(phi.dense(), chosen);
  PhiColumns columns;
  for (std::size_t t = chosen.begin; t < chosen.end; ++t) {
    std::vector<float> floors;
    for (std::size_t i = 0; sparse != nullptr && i < sparse->floors.rows; ++i) floors.push_back(sparse->floors[i][t]);
    columns.push_back(PhiColumn::listing(std::move(lists[t - chosen.begin]), std::move(floors)));
  }
  return columns;
}

void write_columns(std::span<const PhiColumn> columns, FunctionRef<bool(std::size_t)> chosen,
                   const Dictionary& dictionary, MatrixView<float> phi) {
  parallel_for({}, {0, phi.rows}, 512, [&](Range rows) {
    for (std::size_t t = 0; t < columns.size(); ++t) {
      if (!chosen(t)) continue;
      const std::vector<float> values = columns[t].values(dictionary, rows);
      for (std::size_t i = 0; i < values.size(); ++i) phi[rows.begin + i][t] = values[i];
    }
  });
}

Phi phi_of(std::span<const PhiColumn> columns, const Dictionary& dictionary) {
  std::ptrdiff_t lead = 0;  // of the sparse ones
  for (const PhiColumn& column : columns) {
    if (!column.empty()) lead += column.is_sparse() ? 1 : -1;
  }
  if (lead > 0) return share(PhiArrays(dictionary, columns));
  require_room_in_full(columns.size(), dictionary.size());
  Matrix<float> phi(dictionary.size(), columns.size());
  write_columns(columns, [](std::size_t /*topic*/) { return true; }, dictionary, phi);
  return share(std::move(phi));
}

}  // namespace topicsmith
