#include "topicsmith/curation/returning.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/edits.h"
#include "topicsmith/curation/likeness.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

/// The earlier level of each new one. Where their number has changed, it is the one with about as many topics.
std::vector<std::optional<std::size_t>> pair_levels(const Model& earlier, const Model& model) {
  Matrix<double> costs(model.levels.size(), earlier.levels.size());
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    for (std::size_t old = 0; old < earlier.levels.size(); ++old) {
      const double growth = ratio(subject_count(model.levels[level].topics), subject_count(earlier.levels[old].topics));
      const double step =
          model.levels.size() == earlier.levels.size() ? static_cast<double>(level != old) : std::log(growth);
      costs[level][old] = step * step;
    }
  }
  return best_matching(costs);
}

/// Of a level's subject topics, in the terms of `dictionary`.
TopWordLists level_kernels(const Level& level, const TopicTranslator* translate, const Dictionary& dictionary,
                           const Context& context) {
  TopWordLists kernels;
  const std::size_t count = subject_count(level.topics);
  for (std::size_t first = 0; first < count; first += kDraftsAtOnce) {
    context.check();
    Drafts topics = drafts_of(level, Range{first, std::min(first + kDraftsAtOnce, count)});
    for (Draft& topic : topics) {
      if (translate != nullptr) topic = (*translate)(std::move(topic)).value_or(Draft{{.dead = true}});
    }
    std::ranges::move(kernels_of(topics, dictionary), std::back_inserter(kernels));
  }
  return kernels;
}

/// Whether a name has a word of the earlier topic that the new one lacks, such as one that is a stop word now.
bool is_outdated(const std::string& name, std::span<const WeightedToken> old_kernel, const Vocabulary& old_words,
                 std::span<const WeightedToken> kernel, const Vocabulary& words) {
  const auto has = [](std::span<const WeightedToken> rows, const Vocabulary& tokens, std::string_view word) {
    return std::ranges::any_of(rows, [&](const WeightedToken& each) {
      const Token& token = tokens[each.row];  // a name may show another form of the word
      return word == token.form || (word.starts_with(token.key) && 2 * token.key.size() >= word.size());
    });
  };
  const std::string lower = unicode_lower(name);
  return std::ranges::any_of(split(lower, ", "), [&](std::string_view word) {
    return has(old_kernel, old_words, word) && !has(kernel, words, word);
  });
}

/// For each subject topic of a level, the earlier one that it is. That has no name if its own no longer suits.
std::vector<std::optional<Topic>> find_earlier(const Level& old, const Dictionary& old_dictionary, const Level& level,
                                               const Dictionary& dictionary, const Context& context) {
  const TopicTranslator translate(old_dictionary, dictionary);
  const TopWordLists kernels = level_kernels(level, nullptr, dictionary, context);
  const TopWordLists old_kernels = level_kernels(old, nullptr, old_dictionary, context);
  const TopWordLists translated = level_kernels(old, &translate, dictionary, context);
  Matrix<double> distances = jaccard_distances(kernels, translated);
  // Twins and dead topics can be told only by their places, which the same training gives them again.
  for (std::size_t t = 0; t < std::min(kernels.size(), translated.size()); ++t) {
    const bool are_blank = kernels[t].empty() && old_kernels[t].empty() && level.topics[t].dead == old.topics[t].dead;
    distances[t][t] = (are_blank ? 0 : distances[t][t]) - 1e-9;
  }
  std::vector<std::optional<Topic>> topics;
  for (const std::optional<std::size_t> match : match_within(distances, kStillTheSame)) {
    const std::size_t t = topics.size();
    std::optional<Topic>& topic = topics.emplace_back();
    if (!match) continue;
    topic = old.topics[*match];
    if (is_outdated(topic->name, old_kernels[*match], old_dictionary.tokens(), kernels[t], dictionary.tokens()))
      topic->name.clear();
  }
  return topics;
}

std::set<std::string> named_topics(std::span<const RegularizerSpec> regularizers) {
  std::set<std::string> ids;
  for (const RegularizerSpec& spec : regularizers) {
    ids.insert(spec.topics.begin(), spec.topics.end());
    if (const auto* decorrelation = std::get_if<Decorrelation>(&spec.kind)) {
      for (const Edge& pair : decorrelation->pairs) ids.insert({pair.from, pair.to});
    }
  }
  return ids;
}

/// A name that waits for the topic's documents is the machine's. Any other came with the seed words.
void inherit(const Topic& old, Topic& topic) {
  topic.banned = old.banned;
  if (!topic.provisional_name || old.name.empty()) return;
  topic.name = old.name;
  topic.provisional_name = false;
}

void rename_topics(const std::map<std::string, std::string>& ids, Level& level) {
  const auto rename = [&](std::string& id) {
    if (const auto found = ids.find(id); found != ids.end()) id = found->second;
  };
  for (Topic& topic : level.topics) {
    const std::string planned = topic.id;
    rename(topic.id);
    if (topic.provisional_name && (", " + topic.name).ends_with(", " + planned))  // it had too few words of its own
      topic.name.replace(topic.name.size() - planned.size(), planned.size(), topic.id);
    for (Parent& parent : topic.parents) rename(parent.id);
  }
  for (RegularizerSpec& spec : level.theta_regularizers) std::ranges::for_each(spec.topics, rename);
}

void keep_bans(const Dictionary& dictionary, Level& level) {
  if (std::ranges::all_of(level.topics, [](const Topic& topic) { return topic.banned.empty(); })) return;
  Drafts topics = drafts_of(level);
  for (Draft& topic : topics) {
    try {
      apply_bans(topic, dictionary);
    } catch (const UsageError&) {  // the topic has nothing else now, which is no reason to lose the training
      topic.banned.clear();
    }
  }
  level = level_of(topics, dictionary, level);
}

std::vector<std::string> topics_not_among(const std::set<std::string>& ids, const Model& model) {
  std::vector<std::string> others;
  for (const Level& level : model.levels) {
    for (const Topic& topic : level.topics) {
      if (!topic.background && !ids.contains(topic.id)) others.push_back(topic.id);
    }
  }
  return others;
}

}  // namespace

Returns recognize_returns(const Model& earlier, std::span<const RegularizerSpec> regularizers, std::uint64_t last_topic,
                          Model& model, const Context& context) {
  const std::set<std::string> named = named_topics(regularizers);
  auto next_id = [&named, last = last_topic]() mutable {
    std::string id;
    while (id.empty() || named.contains(id)) id = fmt::format("t{}", ++last);
    return id;
  };
  const std::vector<std::optional<std::size_t>> old_levels = pair_levels(earlier, model);
  Returns returns;
  std::map<std::string, std::string>& ids = returns.ids;
  std::set<std::string> back;
  for (std::size_t number = 0; number < model.levels.size(); ++number) {
    Level& level = model.levels[number];
    std::vector<std::optional<Topic>> olds(subject_count(level.topics));
    if (const auto old = old_levels[number])
      olds = find_earlier(earlier.levels[*old], earlier.dictionary, level, model.dictionary, context);
    for (std::size_t t = 0; t < olds.size(); ++t) {
      Topic& topic = level.topics[t];
      const std::optional<Topic>& old = olds[t];
      if (old && (old->id == topic.id || (!named.contains(topic.id) && !named.contains(old->id)))) {
        back.insert(ids[topic.id] = old->id);
        inherit(*old, topic);
      } else {
        const bool is_named = named.contains(topic.id);
        returns.found.push_back(ids[topic.id] = is_named ? topic.id : next_id());
        if (is_named && parse_count(topic.id.substr(1)) <= last_topic) returns.reused.push_back(topic.id);
      }
    }
    rename_topics(ids, level);
    keep_bans(model.dictionary, level);
  }
  returns.back = back.size();
  returns.lost = topics_not_among(back, earlier);
  return returns;
}

}  // namespace topicsmith
