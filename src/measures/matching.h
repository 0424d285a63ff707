#pragma once

#include <optional>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

/// The column of each row in the one-to-one matching of least total cost (Hungarian method). With more rows than
/// columns, some have none.
std::vector<std::optional<std::size_t>> best_matching(MatrixView<const double> costs);

using TopWordLists = std::vector<std::vector<WeightedToken>>;

/// 1 − the share of a row topic's words that a column topic has too.
Matrix<double> unshared_words(const TopWordLists& rows, const TopWordLists& columns);

/// 1 − Σ min(p, q) / Σ max(p, q), over their top words.
Matrix<double> jaccard_distances(const TopWordLists& rows, const TopWordLists& columns);

/// The top words of a level's live subject topics.
TopWordLists subject_words(const Level& level, Range rows, std::size_t count);

}  // namespace topicsmith
