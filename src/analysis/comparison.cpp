#include "topicsmith/analysis/comparison.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/measures/matching.h"
#include "topicsmith/measures/topic_shapes.h"
#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {
namespace {

/// One model's topics. Words are matched by key or else by form, as prose has stems where ready-made tokens do not.
struct ComparedModel {
  ComparedModel(const Model& model, std::optional<int> level_number, Vocabulary& words)
      : subjects(subjects_by_words(model.levels[level_index(model, level_number)], model.dictionary.rows(0).size())) {
    const Level& level = model.levels[level_index(model, level_number)];
    const Vocabulary& tokens = model.dictionary.tokens();
    const ModalityId all = words.add_modality("");
    const bool is_first = words.size() == 0;
    StringTable forms;
    for (TokenId id = 0; id < words.size(); ++id) forms.add(words[id].form, id);
    for (std::size_t row = 0; row < subjects.columns(); ++row) {
      const auto known = is_first || words.find(all, tokens[row].key) ? std::nullopt : forms.find(tokens[row].form);
      places.push_back(known ? *known : words.add(all, tokens[row].key));
      if (words[places.back()].form.empty()) words.set_form(places.back(), tokens[row].form);
    }
    const std::vector<std::size_t> numbers = live_subject_places(level);
    const TopWordLists top = subject_words(level, model.dictionary.rows(0), 10);
    for (std::size_t i = 0; i < top.size(); ++i) {
      topics.push_back({level.topics[numbers[i]].id, level.topics[numbers[i]].name});
      for (const WeightedToken& word : top[i]) topics.back().own_words.emplace_back(words[places[word.row]].form);
    }
  }

  [[nodiscard]] Matrix<float> over(std::size_t words) const {
    Matrix<float> phi(topics.size(), words);
    for (std::size_t t = 0; t < topics.size(); ++t) {
      for (std::size_t row = 0; row < places.size(); ++row) phi[t][places[row]] += subjects[t][row];
    }
    return phi;
  }

  Matrix<float> subjects;
  std::vector<TokenId> places;  // of its words among both models'
  std::vector<ComparedTopic> topics;
};

/// Each topic's words with φ_wt ≥ 1/W.
TopWordLists likely_words(const Matrix<float>& phi) {
  TopWordLists lists(phi.rows());
  const float least = 1 / static_cast<float>(phi.columns());
  for (std::size_t t = 0; t < phi.rows(); ++t) {
    for (TokenId w = 0; w < phi.columns(); ++w) {
      if (phi[t][w] >= least) lists[t].push_back({w, phi[t][w]});
    }
  }
  return lists;
}

/// Unrelated topics all cost the same, so that none of them draws a related one away from its match.
std::vector<std::optional<std::size_t>> match_related(Matrix<double> costs, const Matrix<double>& kernel_distances) {
  constexpr double kUnrelated = 0.8;  // under a fifth of the weight is shared
  for (std::size_t i = 0; i < costs.rows(); ++i) {
    for (std::size_t j = 0; j < costs.columns(); ++j) {
      if (kernel_distances[i][j] >= kUnrelated) costs[i][j] = 1;
    }
  }
  std::vector<std::optional<std::size_t>> matched = best_matching(costs);
  for (std::size_t i = 0; i < matched.size(); ++i) {
    if (const auto match = matched[i]; match && kernel_distances[i][*match] >= kUnrelated) matched[i].reset();
  }
  return matched;
}

}  // namespace

std::vector<TopicPair> match_topics(const Model& first, const Model& second, std::optional<int> level,
                                    const Context& context) {
  Vocabulary words;
  const ComparedModel a(first, level, words);
  const ComparedModel b(second, level, words);
  const Matrix<float> a_phi = a.over(words.size());
  const Matrix<float> b_phi = b.over(words.size());
  const Matrix<double> distances = topic_distances(a_phi, b_phi, TopicDistance::kHellinger, context);
  const auto matched =
      match_related(Matrix<double>(distances.view()), jaccard_distances(likely_words(a_phi), likely_words(b_phi)));

  std::vector<TopicPair> pairs;
  for (std::size_t i = 0; i < matched.size(); ++i) {
    TopicPair& pair = pairs.emplace_back(a.topics[i]);
    if (!matched[i]) continue;
    pair.second = b.topics[*matched[i]];
    pair.distance = distances[i][*matched[i]];
    std::erase_if(pair.first->own_words, [&](const std::string& word) {
      if (std::erase(pair.second->own_words, word) == 0) return false;
      pair.shared_words.push_back(word);
      return true;
    });
  }
  for (std::size_t j = 0; j < b.topics.size(); ++j) {
    if (std::ranges::count(matched, std::optional(j)) == 0) pairs.push_back({std::nullopt, b.topics[j]});
  }
  std::ranges::stable_sort(pairs, {}, [](const TopicPair& pair) { return pair.distance.value_or(2); });
  return pairs;
}

}  // namespace topicsmith
