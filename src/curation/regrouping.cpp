#include "topicsmith/curation/regrouping.h"

#include <algorithm>
#include <utility>

#include "topicsmith/curation/graph_groups.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/k_means.h"
#include "topicsmith/model/theta_entries.h"

namespace topicsmith {
namespace {

Sample sample_without_sunk(const LevelTrainer& level_trainer, const Context& context) {
  Sample sample(level_trainer.scoring_trainer().collection(), context, level_trainer.corrected());
  if (level_trainer.sunk().empty()) return sample;
  const std::vector<bool> sunk = sunk_rows(level_trainer.sunk(), level_trainer.dictionary());
  SparseMatrix rest;
  for (std::size_t d = 0; d < sample.counts.rows(); ++d) {
    for (std::size_t cell = sample.counts.offsets[d]; cell < sample.counts.offsets[d + 1]; ++cell) {
      if (!sunk[sample.counts.columns[cell]]) rest.add(sample.counts.columns[cell], sample.counts.values[cell]);
    }
    rest.end_row();
  }
  sample.counts = std::move(rest);
  sample.by_word = index_columns(sample.counts);
  return sample;
}

/// Adds the sum of some rows, scaled to 1, to `tokens` in order. `zeros` is room by column, and is left as it was.
void add_normalized_sum(const SparseMatrix& counts, std::span<const std::uint32_t> rows, std::span<float> zeros,
                        std::vector<WeightedToken>& tokens) {
  std::vector<TokenId> present;
  for (const std::uint32_t row : rows) {
    for (std::size_t cell = counts.offsets[row]; cell < counts.offsets[row + 1]; ++cell) {
      if (zeros[counts.columns[cell]] == 0) present.push_back(counts.columns[cell]);
      zeros[counts.columns[cell]] += counts.values[cell];
    }
  }
  std::ranges::sort(present);
  std::vector<float> sums;
  for (const TokenId token : present) sums.push_back(std::exchange(zeros[token], 0));
  normalize(sums);
  for (std::size_t i = 0; i < present.size(); ++i) {
    if (sums[i] > 0) tokens.push_back({present[i], sums[i]});
  }
}

/// The place of each group, given the one that it has joined. The first groups are the places' own, and the parts after
/// them take the places that have come free, if there are any.
std::vector<std::size_t> give_places(std::vector<std::size_t> homes, const DocumentGroups& groups,
                                     std::span<const Fate> fates) {
  std::vector<std::size_t> free;
  for (std::size_t t = fates.size(); t-- > 0;) {
    if (homes[t] != t || (groups[t].empty() && fates[t] != Fate::kFrozen && fates[t] != Fate::kReserved))
      free.push_back(t);
  }
  std::vector<std::size_t> places(homes.size(), kNoGroup);
  for (std::size_t group = 0; group < homes.size(); ++group) {
    if (group < fates.size()) {
      places[group] = group;
    } else if (homes[group] == group && !free.empty()) {
      places[group] = free.back();
      free.pop_back();
    }
  }
  for (std::size_t& home : homes) home = places[home];
  return homes;
}

}  // namespace

Regrouper::Regrouper(const LevelTrainer& level_trainer, std::size_t subjects)
    : scoring_trainer_(level_trainer.scoring_trainer()),
      context_(level_trainer.context()),
      sample_(sample_without_sunk(level_trainer, context_)),
      space_(sample_, subjects, 1, context_),
      points_(space_.smoothed(subjects, context_)) {}

DocumentGroups Regrouper::documents_of(const Level& level) const {
  DocumentGroups own(subject_count(level.topics));
  const Context quiet = context_.silent();
  const SparseMatrix theta = fit_sparse_theta({0, scoring_trainer_.collection().read(sample_.documents, quiet)},
                                              level.phi, inference_rules(scoring_trainer_.blank_model(), level), quiet)
                                 .theta;
  ThetaEntries entries;
  for (std::size_t row = 0; row < theta.rows(); ++row) {
    list_entries(theta, row, entries);
    if (entries.empty() || sample_.counts.cells(row).size() == 0) continue;
    keep_subjects(entries, own.size());
    own[entries.empty() ? 0 : largest_entry(entries).topic].push_back(row);
  }
  return own;
}

DocumentGroups Regrouper::cut(const std::vector<std::size_t>& documents, std::uint64_t seed) const {
  constexpr std::size_t kParts = 3;
  if (documents.empty()) return {};
  if (documents.size() < 2 * kParts || points_.columns() == 0) return {documents};
  DocumentGroups parts = tightest_parts(points_, documents, kParts, 0, kPartTries * seed, context_);
  std::erase(parts, std::vector<std::size_t>());
  return parts;
}

PhiColumns Regrouper::regroup(const Level& level, std::span<const Fate> fates, std::uint64_t seed,
                              bool keeps_words) const {
  DocumentGroups groups = documents_of(level);
  groups.resize(fates.size());
  std::vector<bool> apart;
  std::ptrdiff_t surplus = 0;  // groups, less the places for them
  for (std::size_t t = 0; t < fates.size(); ++t) {
    apart.push_back(fates[t] == Fate::kFrozen);
    if (fates[t] == Fate::kFrozen || fates[t] == Fate::kReserved) continue;
    if (fates[t] == Fate::kCut) std::ranges::move(cut(groups[t], seed), std::back_inserter(groups));
    if (fates[t] != Fate::kWhole) groups[t].clear();
    if (groups[t].empty()) --surplus;
  }
  surplus += std::ssize(groups) - std::ssize(fates);
  apart.resize(groups.size());

  std::vector<std::size_t> grouping(sample_.documents.size(), kNoGroup);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::size_t d : groups[group]) grouping[d] = group;
  }
  const SparseMatrix& graph = space_.neighbours();
  const auto joins = static_cast<std::size_t>(std::max<std::ptrdiff_t>(surplus, 0));
  const std::vector<std::size_t> places = give_places(join_groups(graph, grouping, apart, joins), groups, fates);
  for (std::size_t& group : grouping) {
    if (group != kNoGroup) group = places[group];
  }
  grouping = follow_neighbours(graph, grouping, fates.size(), context_);
  PhiColumns starts = count_words(grouping, fates.size(), level.phi.is_sparse());
  if (!keeps_words) return starts;
  const PhiColumns own = columns_of(level.phi, Range{0, subject_count(level.topics)});
  for (std::size_t t = 0; t < own.size(); ++t) {
    if (fates[t] != Fate::kCut && fates[t] != Fate::kLeftOut && places[t] == t && !groups[t].empty())
      starts[t] = own[t];
  }
  return starts;
}

PhiColumns Regrouper::count_words(std::span<const std::size_t> grouping, std::size_t groups, bool sparse) const {
  const SparseMatrix members = transposed(hard_memberships(grouping, groups), groups);
  const std::vector<float> floors(sparse ? 2 * scoring_trainer_.dictionary().modality_count() : 0);
  PhiColumns columns;
  std::vector<float> counted(sample_.rows);
  for (std::size_t group = 0; group < groups; ++group) {
    std::vector<WeightedToken> tokens;
    for (const SparseMatrix* counts : {&sample_.counts, &sample_.landmarks}) {
      if (counts->rows() > 0)
        add_normalized_sum(*counts,
                           std::span(members.columns).subspan(members.offsets[group], members.cells(group).size()),
                           counted, tokens);
    }
    columns.push_back(PhiColumn::listing(std::move(tokens), floors));
  }
  return columns;
}

}  // namespace topicsmith
