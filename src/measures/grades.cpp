#include "topicsmith/measures/grades.h"

#include <algorithm>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {

bool has_short_texts(const Corpus& corpus) {
  constexpr std::size_t kShortWords = 2 * kJudgedWords;
  const std::vector<std::size_t> some = spread_sample(corpus.size(), 1000);
  const auto is_short = [&](std::size_t document) { return corpus[document].counts().size() < kShortWords; };
  return 2 * std::ranges::count_if(some, is_short) > std::ssize(some);
}

}  // namespace topicsmith
