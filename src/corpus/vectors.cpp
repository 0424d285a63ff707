#include "topicsmith/corpus/vectors.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/context.h"

namespace topicsmith {

void VectorsView::unpack(std::size_t passage, std::span<float> vector) const {
  std::ranges::transform(row(passage), vector.begin(),
                         [scale = passages[passage].scale](float value) { return scale * value; });
}

void VectorsView::mean(std::span<float> vector) const {
  if (size() == 1) {
    unpack(0, vector);
    return;
  }
  std::ranges::fill(vector, 0.0F);
  for (std::size_t i = 0; i < size(); ++i) {
    const float weight = passages[i].scale * static_cast<float>(std::max(passages[i].length, 1U));
    std::ranges::transform(row(i), vector, vector.begin(),
                           [weight](float value, float sum) { return sum + weight * value; });
  }
  double squares = 0;
  for (const double value : vector) squares += value * value;
  const auto scale = static_cast<float>(ratio(1, std::sqrt(squares)));
  for (float& value : vector) value *= scale;
}

void TextVectors::add(std::uint32_t begin, std::uint32_t length, std::span<const float> vector) {
  double largest = 0;
  for (const double value : vector) largest = std::max(largest, std::abs(value));
  if (largest == 0) return;
  double squares = 0;
  for (const double value : vector) {
    const double step = std::rint(value * (127 / largest));
    values.push_back(static_cast<std::int8_t>(step));
    squares += step * step;
  }
  passages.push_back({begin, length, static_cast<float>(1 / std::sqrt(squares))});
}

}  // namespace topicsmith
