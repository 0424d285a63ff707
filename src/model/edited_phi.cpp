#include "topicsmith/model/edited_phi.h"

#include <algorithm>
#include <ranges>

#include "topicsmith/base/system/memory.h"
#include "topicsmith/model/rows/phi_arrays.h"

namespace topicsmith {
namespace {

using Places = std::span<const EditedPhi::Place>;

/// Room for a value of every row, of which only the pages that are written take memory.
template <class T>
struct RowArray {
  RowArray(std::size_t size, bool is_filled) : memory(reserve_zeros(size * sizeof(T))), values(data(), size) {
    if (is_filled) prefer_huge_pages(memory.get(), values.size_bytes());
  }
  [[nodiscard]] T* data() const { return static_cast<T*>(memory.get()); }

  std::shared_ptr<void> memory;
  std::span<T> values;
};

Phi join_dense(MatrixView<const float> base, Places places, std::span<const Range> runs, bool is_whole) {
  const RowArray<float> cells(base.rows * padded(places.size()), is_whole);
  const MatrixView<float> phi{cells.data(), base.rows, places.size()};
  std::vector<std::pair<std::size_t, std::size_t>> moves;
  for (std::size_t t = 0; t < places.size(); ++t) {
    if (const auto* old = std::get_if<std::size_t>(&places[t])) moves.emplace_back(*old, t);
  }
  for (const Range run : runs) {
    for (std::size_t w = run.begin; w < run.end; ++w) {
      for (const auto& [from, to] : moves) phi[w][to] = base[w][from];
    }
    for (std::size_t t = 0; t < places.size(); ++t) {
      const auto* column = std::get_if<PatchColumn>(&places[t]);
      if (column == nullptr) continue;
      for (const auto [row, weight] : column->within(run)) phi[row][t] = weight;
    }
  }
  return SharedMatrix{phi, cells.memory};
}

/// Lays out each row as phi_of() would.
class SparseJoin {
 public:
  SparseJoin(const kernels::SparsePhi& base, Places places, bool is_whole)
      : places_(places),
        new_places_(base.floors.stride()),
        offsets_(base.tokens() + 1, is_whole),
        floors_(base.floors.rows, places.size()) {
    for (std::size_t t = 0; t < places.size(); ++t) {
      if (const auto* old = std::get_if<std::size_t>(&places[t])) {
        new_places_[*old].push_back(static_cast<std::uint16_t>(t));
        for (std::size_t i = 0; i < floors_.rows(); ++i) floors_[i][t] = base.floors[i][*old];
      } else {
        const std::vector<float>& floors = std::get<PatchColumn>(places[t]).floors();
        for (std::size_t i = 0; i < floors.size(); ++i) floors_[i][t] = floors[i];
      }
    }
  }

  void add(const kernels::SparsePhi& base, Range run) {
    std::vector<std::pair<std::uint16_t, std::span<const WeightedToken>>> ahead;  // of the new columns
    for (std::size_t t = 0; t < places_.size(); ++t) {
      if (const auto* column = std::get_if<PatchColumn>(&places_[t])) ahead.emplace_back(t, column->within(run));
    }
    for (std::size_t w = run.begin; w < run.end; ++w) {
      row_.clear();
      for (std::size_t i = base.offsets[w]; i < base.offsets[w + 1]; ++i) {
        if (base.excess[i] <= 0) continue;
        for (const std::uint16_t t : new_places_[base.columns[i]]) row_.emplace_back(t, base.excess[i]);
      }
      for (auto& [t, tokens] : ahead) {
        if (tokens.empty() || tokens.front().row != w) continue;
        row_.emplace_back(t, tokens.front().weight);
        tokens = tokens.subspan(1);
      }
      end_row(w);
    }
  }

  [[nodiscard]] kernels::SparsePhi view(kernels::SparsePhi base) const {
    base.offsets = offsets_.values;
    base.columns = columns_;
    base.excess = excess_;
    base.floors = floors_;
    return base;
  }

 private:
  void end_row(std::size_t token) {
    const std::size_t first = offsets_.values[token] = columns_.size();
    const std::size_t length = stored_length(row_.size(), places_.size());
    const bool is_full = length == padded(places_.size());
    if (!is_full) std::ranges::sort(row_);
    excess_.resize(first + length);
    for (std::size_t i = 0; i < length; ++i)
      columns_.push_back(is_full ? static_cast<std::uint16_t>(i) : row_[i].first);
    for (std::size_t i = 0; i < row_.size(); ++i) excess_[first + (is_full ? row_[i].first : i)] = row_[i].second;
    offsets_.values[token + 1] = columns_.size();
  }

  Places places_;
  std::vector<std::vector<std::uint16_t>> new_places_;  // by the base's topic
  std::vector<std::pair<std::uint16_t, float>> row_;
  RowArray<std::uint64_t> offsets_;
  std::vector<std::uint16_t> columns_;
  std::vector<float> excess_;
  Matrix<float> floors_;
};

}  // namespace

std::span<const WeightedToken> PatchColumn::within(Range rows) const {
  const auto first_from = [&](std::size_t row) {
    const auto entries = std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(size()));
    const auto is_before = [&](std::size_t i) { return excess({i, i + 1}).front().row < row; };
    return static_cast<std::size_t>(std::ranges::partition_point(entries, is_before) - entries.begin());
  };
  return excess({first_from(rows.begin), first_from(rows.end)});
}

Phi EditedPhi::read(std::span<const Range> runs) const {
  const bool is_whole = runs.size() == 1 && runs.front().size() == rows;
  const Phi earlier = base.source() != nullptr ? base.source()->read(runs) : base;
  if (!is_sparse) return join_dense(earlier.dense(), places, runs, is_whole);
  const auto owner =
      std::make_shared<std::pair<Phi, SparseJoin>>(earlier, SparseJoin(*earlier.sparse(), places, is_whole));
  for (const Range run : runs) owner->second.add(*earlier.sparse(), run);
  return {owner->second.view(*earlier.sparse()), owner};
}

Phi edited(const Phi& phi, std::span<const ColumnChoice> topics, const Dictionary& dictionary) {
  const auto* earlier = dynamic_cast<const EditedPhi*>(phi.source());
  std::vector<EditedPhi::Place> places;
  bool is_same = topics.size() == phi.columns;
  for (const ColumnChoice& topic : topics) {
    const auto* old = std::get_if<std::size_t>(&topic);
    is_same = is_same && old != nullptr && *old == places.size();
    if (old != nullptr) {
      places.push_back(earlier != nullptr ? earlier->places[*old] : *old);
      continue;
    }
    const auto& column = std::get<PhiColumn>(topic);
    const bool loses_floors = column.is_sparse() && !phi.is_sparse();
    places.emplace_back(PatchColumn(loses_floors ? PhiColumn(column.values(dictionary)) : column));
  }
  if (is_same) return phi;
  return Phi(std::make_shared<const EditedPhi>(earlier != nullptr ? earlier->base : phi, std::move(places)));
}

}  // namespace topicsmith
