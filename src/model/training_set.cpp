#include "topicsmith/model/training_set.h"

#include <algorithm>
#include <utility>

#include "topicsmith/model/recipe.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {

TrainingSet::TrainingSet(Corpus documents, const Vocabulary& corpus_vocabulary, Dictionary tokens,
                         const BlockLimits& limits, const Context& context)
    : corpus(std::move(documents)),
      vocabulary(corpus_vocabulary),
      dictionary(std::move(tokens)),
      collection(corpus, vocabulary, dictionary, context, limits) {
  if (collection.has_transactions()) dictionary.set_masses(collection.masses(context));
}

Division Division::of(const Corpus& corpus, double held_share, std::uint64_t seed, std::size_t draw) {
  if (corpus.size() < 5) throw UsageError("with under 5 documents, none can be held out");
  std::vector<std::size_t> numbers = shuffled_numbers(corpus.size(), seed);
  const auto held = static_cast<std::size_t>(held_share * static_cast<double>(corpus.size()));
  std::ranges::rotate(numbers, numbers.begin() + static_cast<std::ptrdiff_t>(draw * held % numbers.size()));
  const auto middle = numbers.begin() + static_cast<std::ptrdiff_t>(held);
  std::sort(numbers.begin(), middle);
  std::sort(middle, numbers.end());
  return {corpus.subset({middle, numbers.end()}), corpus.subset({numbers.begin(), middle})};
}

}  // namespace topicsmith
