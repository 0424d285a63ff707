#include "topicsmith/curation/adoption.h"

#include <algorithm>
#include <numeric>

#include "topicsmith/corpus/repeats.h"
#include "topicsmith/measures/likelihood.h"
#include "topicsmith/model/document_topic.h"

namespace topicsmith {
namespace {

/// The known tokens keep their counts, as a topic's floor and a text's θ depend on those.
Dictionary with_own_tokens(const Dictionary& known, const Corpus& documents, const Vocabulary& vocabulary,
                           std::span<const std::vector<TokenId>> candidates) {
  const std::vector<Frequency> own = count_frequencies(documents, vocabulary, known.weighting().boilerplate.get());
  Vocabulary tokens;
  for (const std::string& name : known.tokens().modalities()) {
    const ModalityId modality = tokens.add_modality(name);
    for (std::size_t row = known.rows(modality).begin; row < known.rows(modality).end; ++row)
      tokens.put(known.tokens()[row]);
    const auto in_corpus = vocabulary.find_modality(name);
    if (!in_corpus) continue;
    for (const TokenId id : candidates[*in_corpus]) {
      if (own[id].df < 2 || 4 * own[id].df < vocabulary[id].df || tokens.find(modality, vocabulary[id].key)) continue;
      TokenStats& token = tokens.counts(tokens.put({modality, vocabulary[id].key, vocabulary[id].form}));
      own[id].put_in(token);
      if (known.weighting().damped) token.tf = token.damped_tf;
    }
  }
  return {std::move(tokens), known.weighting()};
}

Parent weightiest_topic(const Level& level, const Model& model, const Collection& documents, const Context& context) {
  const Fit fit = fit_documents(documents, model, level, [](std::size_t, std::span<const float>) {}, context);
  const std::vector<float> sizes(fit.sizes.begin(), fit.sizes.end());
  return {level.topics[largest_subject(sizes, level.topics)].id, 1};
}

}  // namespace

void add_topic_of_documents(Model& model, Topic topic, const Corpus& documents, const Vocabulary& vocabulary,
                            std::span<const std::vector<TokenId>> tokens, const Context& context) {
  if (Dictionary grown = with_own_tokens(model.dictionary, documents, vocabulary, tokens);
      grown.size() > model.dictionary.size())
    widen_model(model, std::move(grown));
  const Collection collection(documents, vocabulary, model.dictionary, context, {.cached_bytes = 0});
  std::vector<std::size_t> numbers(documents.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const std::vector<float> totals = total_counts(collection.read(numbers, context), model.dictionary);
  topic.mass = std::reduce(totals.begin(), totals.end(), 0.0);
  if (model.levels.size() > 1)
    topic.parents = {weightiest_topic(model.levels[model.levels.size() - 2], model, collection, context)};
  Level& level = model.levels.back();
  Drafts drafts = drafts_of(level);
  add_subject(drafts, {std::move(topic), topic_of_counts(totals, model.dictionary, level.phi.sparse() != nullptr)});
  level = level_of(drafts, model.dictionary, level);
}

}  // namespace topicsmith
