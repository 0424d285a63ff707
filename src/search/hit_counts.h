#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/results.h"

namespace topicsmith {

/// By day, month or year, whichever is the finest that gives few periods. The earliest comes first.
std::vector<ValueCount> count_by_date(const Corpus& corpus, std::span<const std::size_t> hits);

/// By each of the few fields whose values repeat among the hits. The commonest value comes first, but numbers are in
/// order.
std::vector<FieldCounts> count_by_field(const IndexedCorpus& indexed, std::span<const std::size_t> hits);

}  // namespace topicsmith
