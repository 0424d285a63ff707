#include "topicsmith/search/closeness.h"

#include <algorithm>

#include "topicsmith/corpus/segment_vectors.h"
#include "topicsmith/kernels/vector_scan.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

float passage_cosine(std::span<const float> query, VectorsView text, std::size_t passage) {
  return text.passages[passage].scale *
         kernels::byte_dot(query, text.values.subspan(passage * query.size(), query.size()));
}

}  // namespace

float closeness(std::span<const float> query, VectorsView text) {
  if (text.size() == 1) return passage_cosine(query, text, 0);
  float best = -1;
  float sum = 0;
  float total = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const float cosine = passage_cosine(query, text, i);
    const auto length = static_cast<float>(std::max(text.passages[i].length, 1U));
    best = std::max(best, cosine);
    sum += length * cosine;
    total += length;
  }
  return (best + sum / total) / 2;
}

const Passage& closest_passage(std::span<const float> query, VectorsView text) {
  std::vector<float> cosines(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) cosines[i] = passage_cosine(query, text, i);
  return text.passages[static_cast<std::size_t>(std::ranges::max_element(cosines) - cosines.begin())];
}

bool is_close(std::span<const float> query, VectorsView text, std::span<const float> mean) {
  const double average = dot(query, mean);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (passage_cosine(query, text, i) >= average + (1 - average) / 4) return true;
  }
  return false;
}

std::vector<float> whole_vector(VectorsView text) {
  std::vector<float> vector(text.dimensions());
  text.mean(vector);
  return vector;
}

void add_vector(std::span<const float> vector, double weight, std::vector<float>& sum) {
  sum.resize(std::max(sum.size(), vector.size()));
  for (std::size_t i = 0; i < vector.size(); ++i) sum[i] += static_cast<float>(weight) * vector[i];
}

std::vector<float> mean_vector(const Corpus& corpus) {
  std::vector<float> mean(corpus.dimensions());
  for (const CorpusSegment& segment : corpus.segments()) {
    if (segment.vectors() != nullptr)
      add_vector(segment.vectors()->signs().mean(), ratio(segment.size(), corpus.size()), mean);
  }
  return mean;
}

}  // namespace topicsmith
