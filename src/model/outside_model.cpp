#include "topicsmith/model/outside_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/token_match.h"
#include "topicsmith/model/hierarchy.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/model/trainer.h"

namespace topicsmith {
namespace {

/// The usable tokens of all levels, as the corpus spells them, and each modality's weight.
Vocabulary gather_tokens(const OutsideModel& outside, const Vocabulary& corpus, const AnalyzerSettings& analyzer,
                         std::vector<double>& found_weights) {
  Vocabulary found;
  for (const OutsideLevel& level : outside.levels) {
    const Vocabulary& own = level.phi.tokens;
    const auto matched = match_tokens(own, corpus, analyzer);
    for (std::size_t id = 0; id < own.size(); ++id) {
      const auto listed = outside.modality_weights.find(own.modalities()[own[id].modality]);
      const double unlisted = outside.modality_weights.empty() ? 1 : 0;
      const double weight = listed == outside.modality_weights.end() ? unlisted : listed->second;
      if (!matched[id] || weight <= 0) continue;
      const ModalityId modality = found.add_modality(matched[id]->modality);
      found_weights.resize(found.modalities().size(), weight);
      const TokenId token = found.add(modality, matched[id]->term.key);
      if (found[token].form.empty()) found.set_form(token, matched[id]->term.form);
    }
  }
  if (found.size() == 0) throw Error("the model has no token that can be used");
  return found;
}

/// The same, grouped by modality with the largest first.
Vocabulary choose_tokens(const OutsideModel& outside, const Vocabulary& corpus, const AnalyzerSettings& analyzer,
                         std::vector<double>& weights) {
  std::vector<double> found_weights;
  const Vocabulary found = gather_tokens(outside, corpus, analyzer, found_weights);

  std::vector<ModalityId> order(found.modalities().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [main = largest_modality(found)](ModalityId m) { return m == main; });
  Vocabulary tokens;
  bool shares_a_token = corpus.size() == 0;
  for (const ModalityId m : order) {
    const ModalityId modality = tokens.add_modality(found.modalities()[m]);
    const auto in_corpus = corpus.find_modality(found.modalities()[m]);
    weights.push_back(found_weights[m]);
    for (std::size_t id = 0; id < found.size(); ++id) {
      if (found[id].modality != m) continue;
      const auto known = in_corpus ? corpus.find(*in_corpus, found[id].key) : std::nullopt;
      tokens.put(
          {modality, found[id].key, known ? corpus[*known].form : found[id].form, 0, known ? corpus[*known].df : 0});
      shares_a_token = shares_a_token || known;
    }
  }
  if (!shares_a_token) {
    throw Error(fmt::format(
        "the model and the documents have no token in common. The model has such as {} in {}, and the "
        "documents {} in {}",
        quote(tokens[0].form), join(tokens.modalities()), quote(corpus[0].form), join(corpus.modalities())));
  }
  return tokens;
}

/// Ids are typed in options, so they keep clear of separators. Those of background topics start with bg.
Topic topic_named(std::string_view name, std::set<std::string>& ids) {
  const std::string lower = ascii_lower(name);
  const std::string_view group = split(lower, "_- 0123456789").empty() ? "" : split(lower, "_- 0123456789").front();
  Topic topic{std::string(trim(name)), "", is_one_of(group, "bg bcg background")};
  std::ranges::replace_if(
      topic.id, [](char c) { return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ';' || c == '"'; }, '_');
  if (topic.background != topic.id.starts_with("bg") || group.empty() || topic.id.find_first_of("=+-@") == 0) {
    topic.id.insert(0, topic.background ? "bg_" : "topic_");
  }
  const std::string wanted = topic.id;
  for (int copy = 2; !ids.insert(topic.id).second; ++copy) topic.id = fmt::format("{}.{}", wanted, copy);
  return topic;
}

Level adopt_level(const OutsideLevel& outside, const Dictionary& dictionary,
                  std::span<const std::optional<Spelling>> matched, std::set<std::string>& ids) {
  std::vector<Topic> topics;
  for (const std::string& name : outside.topics) topics.push_back(topic_named(name, ids));
  if (std::ranges::all_of(topics, &Topic::background)) throw Error("the model has only background topics");
  std::vector<std::size_t> order(topics.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [&](std::size_t t) { return !topics[t].background; });

  const std::vector<std::optional<TokenId>> rows = find_tokens(matched, dictionary.tokens());
  Matrix<double> totals(dictionary.modality_count(), topics.size());
  for (const auto [row, t, value] : outside.phi.cells) {
    if (rows[row]) totals[dictionary.tokens()[*rows[row]].modality][t] += value;
  }
  Level level;
  std::vector<std::size_t> columns(topics.size());
  for (const std::size_t t : order) {
    columns[t] = level.topics.size();
    Topic& topic = level.topics.emplace_back(topics[t]);
    topic.dead = true;
    for (std::size_t m = 0; m < totals.rows(); ++m) topic.dead = topic.dead && totals[m][t] == 0;
    if (!topic.dead) topic.mass = outside.masses.empty() ? 1 : std::max(outside.masses[t], 1e-9);
  }
  if (std::ranges::all_of(level.topics, &Topic::dead)) throw Error("every topic of the model is empty");
  Matrix<float> phi(dictionary.size(), topics.size());
  for (const auto [row, t, value] : outside.phi.cells) {
    if (!rows[row]) continue;
    const auto p = static_cast<float>(ratio(value, totals[dictionary.tokens()[*rows[row]].modality][t]));
    if (p >= kernels::kMinProbability) phi[*rows[row]][columns[t]] += p;
  }
  level.phi = share(std::move(phi));
  return level;
}

}  // namespace

Model adopt_model(const OutsideModel& outside, const Corpus& corpus, const Vocabulary& vocabulary,
                  const AnalyzerSettings& analyzer, const Context& context) {
  Weighting weighting{.transactions = outside.transaction_weights};
  Vocabulary tokens = choose_tokens(outside, vocabulary, analyzer, weighting.modalities);
  Model model{Dictionary(tokens, weighting), std::max<std::size_t>(corpus.size(), 1)};
  const Collection collection(corpus, vocabulary, model.dictionary, context);
  std::set<std::string> ids;
  for (const OutsideLevel& level : outside.levels) {
    require_memory(static_cast<double>(sizeof(float) * model.dictionary.size() * padded(level.topics.size())), {},
                   fmt::format("a model of {} topics over {} terms", level.topics.size(), model.dictionary.size()),
                   "Load a smaller one");
    model.levels.push_back(
        adopt_level(level, model.dictionary, match_tokens(level.phi.tokens, vocabulary, analyzer), ids));
    model.levels.back().doc_passes = outside.doc_passes;
    if (level.masses.empty() && corpus.size() > 0) count_masses(collection, model, model.levels.back(), context);
  }

  // A token's count is what the model expects of it.
  const Level& finest = model.levels.back();
  PhiReader phi(finest.phi);
  for (std::size_t row = 0; row < tokens.size(); ++row) {
    double count = 0;
    for (std::size_t t = 0; t < finest.topics.size(); ++t) count += phi[row][t] * finest.topics[t].mass;
    TokenStats& token = tokens.counts(row);
    token.tf = token.damped_tf = std::max(count / static_cast<double>(weighting.modalities.size()), kUnseenCount);
  }
  model.dictionary = Dictionary(std::move(tokens), weighting);

  TopicNamer namer(model.dictionary);
  for (std::size_t i = 0; i < model.levels.size(); ++i) {
    namer.name_topics(model.levels[i]);
    if (i > 0) link_levels(model.levels[i - 1], model.levels[i], model.dictionary, context);
  }
  return model;
}

OutsideModel as_outside_model(const Model& model) {
  const Dictionary& dictionary = model.dictionary;
  OutsideModel outside{.transaction_weights = dictionary.weighting().transactions,
                       .doc_passes = model.levels[0].doc_passes};
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    outside.modality_weights[dictionary.tokens().modalities()[m]] = dictionary.weight(m);
  }
  for (const Level& level : model.levels) {
    OutsideLevel& copy = outside.levels.emplace_back();
    copy.phi.tokens = dictionary.tokens();
    for (const Topic& topic : level.topics) copy.topics.push_back(topic.id);
    PhiReader phi(level.phi);
    for (TokenId row = 0; row < level.phi.rows; ++row) {
      for (std::uint32_t t = 0; t < level.topics.size(); ++t) {
        if (phi[row][t] > 0) copy.phi.cells.push_back({row, t, phi[row][t]});
      }
    }
  }
  return outside;
}

}  // namespace topicsmith
