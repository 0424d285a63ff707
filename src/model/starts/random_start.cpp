#include "topicsmith/model/starts/random_start.h"

#include "topicsmith/base/hash.h"

namespace topicsmith {

void random_start(const Dictionary& dictionary, std::uint64_t seed, MatrixView<double> n_wt, const Context& context) {
  parallel_for(context, {0, dictionary.size()}, 1024, [&](Range rows) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      const Token& token = dictionary.tokens()[row];
      Random random(hash_bytes(token.key, hash_bytes(dictionary.tokens().modalities()[token.modality], seed)));
      double total = 0;
      for (double& value : n_wt[row]) total += value = random.uniform();
      for (double& value : n_wt[row]) value /= total;
    }
  });
}

}  // namespace topicsmith
