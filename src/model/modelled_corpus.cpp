#include "topicsmith/model/modelled_corpus.h"

#include <algorithm>

#include "topicsmith/corpus/boilerplate.h"

namespace topicsmith {

double weigh_unknown(const Dictionary& dictionary, const Wording& wording, FunctionRef<bool(std::size_t)> is_unknown) {
  const auto& boilerplate = dictionary.weighting().boilerplate;
  const std::vector<float> weights = boilerplate ? boilerplate->weights(wording) : std::vector<float>();
  double sum = 0;
  for (std::size_t i = 0; i < wording.tokens.size(); ++i) {
    if (is_unknown(i)) sum += weights.empty() ? 1 : weights[i];
  }
  return sum;
}

void ModelledCorpus::read(std::size_t number, KnownText& text) const {
  const Document document = corpus[number];
  text.vectors = document.vectors();
  document.all_counts(text.cells);
  std::erase_if(text.cells, [&](const TokenCount& cell) { return !rows[cell.token]; });
  const std::vector<TokenId> words = is_prose ? document.sequence() : std::vector<TokenId>();
  text.unknown_words = static_cast<double>(std::ranges::count_if(words, [&](TokenId word) { return !rows[word]; }));
  if (const auto& boilerplate = model.dictionary.weighting().boilerplate) {
    const Wording wording = Wording::of(document, hashes);
    if (boilerplate->discount(wording, hashes, text.cells) && text.unknown_words > 0)
      text.unknown_words = weigh_unknown(model.dictionary, wording, [&](std::size_t i) { return !rows[words[i]]; });
  }
  for (TokenCount& cell : text.cells) cell.token = rows[cell.token].value_or(0);
}

}  // namespace topicsmith
