#include "topicsmith/model/rows/phi_arrays.h"

#include <numeric>
#include <utility>

namespace topicsmith {

PhiArrays::PhiArrays(const Dictionary& dictionary, std::size_t topics)
    : offsets(dictionary.size() + 1), frequencies(dictionary.size()), floors(2 * dictionary.modality_count(), topics) {
  for (std::size_t w = 0; w < dictionary.size(); ++w) frequencies[w] = static_cast<float>(dictionary.frequency(w));
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) modality_ends.push_back(dictionary.rows(m).end);
}

PhiArrays::PhiArrays(const Dictionary& dictionary, std::span<const PhiColumn> topics)
    : PhiArrays(dictionary, topics.size()) {
  std::vector<std::size_t> entries(dictionary.size());
  for (const PhiColumn& topic : topics) {
    for (const WeightedToken& token : topic.excess()) ++entries[token.row];
  }
  for (std::size_t w = 0; w < entries.size(); ++w)
    offsets[w + 1] = offsets[w] + stored_length(std::exchange(entries[w], 0), topics.size());
  columns.resize(offsets.back());
  excess.resize(offsets.back());

  const auto is_full = [&](std::size_t w) { return offsets[w + 1] - offsets[w] == padded(topics.size()); };
  for (std::size_t w = 0; w < entries.size(); ++w) {
    if (is_full(w)) std::iota(columns.data() + offsets[w], columns.data() + offsets[w + 1], std::uint16_t{0});
  }
  for (std::size_t t = 0; t < topics.size(); ++t) {
    for (std::size_t i = 0; i < topics[t].floors().size(); ++i) floors[i][t] = topics[t].floors()[i];
    for (const auto [w, weight] : topics[t].excess()) {
      const std::size_t place = offsets[w] + (is_full(w) ? t : entries[w]++);
      columns[place] = static_cast<std::uint16_t>(t);
      excess[place] = weight;
    }
  }
}

Phi share(PhiArrays arrays) {
  arrays.columns.shrink_to_fit();
  arrays.excess.shrink_to_fit();
  const auto owner = std::make_shared<const PhiArrays>(std::move(arrays));
  return {owner->view(), owner};
}

}  // namespace topicsmith
