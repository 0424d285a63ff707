#include "topicsmith/model/theta_entries.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/kernels/mixtures.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {

void list_entries(std::span<const float> theta, ThetaEntries& entries) {
  entries.resize(theta.size());
  std::size_t count = 0;
  for (std::uint32_t t = 0; t < theta.size(); ++t) {  // with no branch, since the zeros follow no pattern
    entries[count] = {t, theta[t]};
    count += theta[t] > 0 ? 1 : 0;
  }
  entries.resize(count);
}

ThetaEntries entries_of(std::span<const float> theta) {
  ThetaEntries entries;
  list_entries(theta, entries);
  return entries;
}

void list_entries(const SparseMatrix& theta, std::size_t row, ThetaEntries& entries) {
  entries.clear();
  for (std::size_t cell = theta.offsets[row]; cell < theta.offsets[row + 1]; ++cell)
    entries.push_back({theta.columns[cell], theta.values[cell]});
}

std::vector<float> theta_in_full(std::span<const ThetaEntry> entries, std::size_t topics) {
  std::vector<float> theta(topics);
  for (const auto [topic, weight] : entries) theta[topic] = weight;
  return theta;
}

double sum_of(std::span<const ThetaEntry> entries) {
  double sum = 0;
  for (const ThetaEntry& entry : entries) sum += entry.weight;
  return sum;
}

double norm_of(std::span<const ThetaEntry> entries) {
  double squares = 0;
  for (const ThetaEntry& entry : entries) squares += double{entry.weight} * entry.weight;
  return std::sqrt(squares);
}

double dot(std::span<const ThetaEntry> entries, std::span<const float> by_topic) {
  double sum = 0;
  for (const auto [topic, weight] : entries) sum += double{weight} * by_topic[topic];
  return sum;
}

void keep_subjects(ThetaEntries& entries, std::size_t subjects) {
  while (!entries.empty() && entries.back().topic >= subjects) entries.pop_back();
}

void keep_subject_shares(ThetaEntries& entries, std::size_t subjects) {
  keep_subjects(entries, subjects);
  const double factor = ratio(1, sum_of(entries));
  for (ThetaEntry& entry : entries) entry.weight = static_cast<float>(entry.weight * factor);
  std::erase_if(entries, [](ThetaEntry entry) { return entry.weight < kernels::kMinProbability; });
}

WordProbabilities::WordProbabilities(const Phi& phi)
    : sparse_(phi.sparse()),
      dense_(sparse_ == nullptr ? phi.dense() : SharedMatrix()),
      theta_(phi.columns),
      floors_(sparse_ == nullptr ? 0 : sparse_->floors.rows) {}

void WordProbabilities::set_theta(std::span<const ThetaEntry> entries) {
  for (const ThetaEntry& entry : entries_) theta_[entry.topic] = 0;
  entries_.assign(entries.begin(), entries.end());
  for (const auto [topic, weight] : entries_) theta_[topic] = weight;
  for (std::size_t i = 0; i < floors_.size(); ++i) floors_[i] = dot(entries_, sparse_->floors[i]);
}

double WordProbabilities::operator()(TokenId row) const {
  if (sparse_ == nullptr) return dot(dense_[row], theta_);
  const std::size_t floor = 2 * sparse_->modality(row);
  double p = floors_[floor] + sparse_->frequencies[row] * floors_[floor + 1];
  const Range own = sparse_->entries(row);
  if (sparse_->is_full(own)) {
    const std::span<const float> excess = sparse_->excess.subspan(own.begin, theta_.size());
    return p + (4 * entries_.size() > theta_.size() ? dot(excess, theta_) : dot(entries_, excess));
  }
  for (std::size_t i = own.begin; i < own.end; ++i) p += double{sparse_->excess[i]} * theta_[sparse_->columns[i]];
  return p;
}

}  // namespace topicsmith
