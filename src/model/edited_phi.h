#pragma once

#include <span>
#include <variant>
#include <vector>

#include "topicsmith/model/phi_column.h"
#include "topicsmith/model/phi_source.h"

namespace topicsmith {

/// What a place of an edited Φ holds: the earlier Φ's topic of that number, or a new column.
using ColumnChoice = std::variant<std::size_t, PhiColumn>;

/// Dense or sparse, as `phi` is. It costs nothing until it is read, and is stored as a patch to `phi`.
Phi edited(const Phi& phi, std::span<const ColumnChoice> topics, const Dictionary& dictionary);

/// A new column of an edited Φ. Its excess may lie in a file, of which only what is asked for is read.
class PatchColumn {
 public:
  explicit PatchColumn(PhiColumn column) : column_(std::move(column)), entries_{0, column_.excess().size()} {}
  PatchColumn(Column<WeightedToken> file, Range entries, std::vector<float> floors)
      : column_(PhiColumn::listing({}, std::move(floors))), file_(std::move(file)), entries_(entries) {}

  [[nodiscard]] const std::vector<float>& floors() const { return column_.floors(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::span<const WeightedToken> excess(Range entries) const {
    return file_ ? file_->slice(entries_.begin + entries.begin, entries.size())
                 : column_.excess().subspan(entries.begin, entries.size());
  }
  /// The excess of some rows.
  [[nodiscard]] std::span<const WeightedToken> within(Range rows) const;

 private:
  PhiColumn column_;
  std::optional<Column<WeightedToken>> file_;
  Range entries_;
};

/// An earlier Φ, which is itself no edited one, with its topics in other places and some new ones among them.
class EditedPhi : public PhiSource {
 public:
  using Place = std::variant<std::size_t, PatchColumn>;

  EditedPhi(Phi earlier, std::vector<Place> topics)
      : PhiSource(earlier.rows, topics.size(), earlier.is_sparse()),
        base(std::move(earlier)),
        places(std::move(topics)) {}

  [[nodiscard]] Phi read(std::span<const Range> runs) const override;

  const Phi base;
  const std::vector<Place> places;
};

}  // namespace topicsmith
