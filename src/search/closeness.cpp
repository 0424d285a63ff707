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
  float best = passage_cosine(query, text, 0);
  for (std::size_t i = 1; i < text.size(); ++i) best = std::max(best, passage_cosine(query, text, i));
  return best;
}

bool is_close(std::span<const float> query, VectorsView text, std::span<const float> mean) {
  const double average = dot(query, mean);
  return !text.empty() && closeness(query, text) >= average + 0.3 * (1 - average);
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
  for (std::size_t i = 0; i < corpus.segments().size() && !mean.empty(); ++i) {
    add_vector(corpus.segments()[i].vectors()->signs().mean(),
               ratio(corpus.rows().documents_of(i).size(), corpus.size()), mean);
  }
  return mean;
}

std::vector<float> centred(std::vector<float> vector, const Corpus& corpus) {
  if (!vector.empty()) add_vector(mean_vector(corpus), -1, vector);
  return vector;
}

}  // namespace topicsmith
