#include "topicsmith/model/live/phi_arrays.h"

namespace topicsmith {

PhiArrays::PhiArrays(const Dictionary& dictionary, std::size_t topics)
    : offsets(dictionary.size() + 1), frequencies(dictionary.size()), floors(2 * dictionary.modality_count(), topics) {
  for (std::size_t w = 0; w < dictionary.size(); ++w) frequencies[w] = static_cast<float>(dictionary.frequency(w));
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) modality_ends.push_back(dictionary.rows(m).end);
}

}  // namespace topicsmith
