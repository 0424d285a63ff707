#include "topicsmith/measures/report_card.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "topicsmith/base/strings.h"

namespace topicsmith {

void ScoreReport::add(const std::string& name, const Score& score) {
  constexpr std::array kBetter{"higher", "lower", "neither"};  // in the order of Direction
  const Measure& measure = find_measure(name);
  if (!scores.emplace(name, score.value).second) return;
  measures.push_back(
      {name, score.value, kBetter.at(static_cast<std::size_t>(measure.direction)), std::string(measure.meaning)});
  if (!score.value) measures.back().undefined = score.why_undefined;
  for (std::size_t t = 0; t < topics.size() && !score.by_topic.empty(); ++t) topics[t].scores[name] = score.by_topic[t];
}

void ScoreReport::add_findings(const Scorer& scorer, const Dictionary& dictionary) {
  for (const auto& [topic, label] : scorer.commonest_labels()) topics[topic].label = label;
  std::vector<std::string> unseen;
  for (const TokenId word : scorer.unseen_top_words()) unseen.emplace_back(dictionary.tokens()[word].form);
  if (!unseen.empty()) {
    notes.push_back(fmt::format("coherences leave out {} that the documents lack, such as {}",
                                count_of(unseen.size(), "top word"),
                                join(std::span(unseen).first(std::min<std::size_t>(5, unseen.size())))));
  }
}

MeasureList MeasureList::named(std::span<const std::string> asked, bool has_order, bool is_reference) {
  std::vector<std::string> names;
  for (const std::string& name : asked) {
    if (name == "all") {
      for (const Measure& measure : all_measures()) names.emplace_back(measure.name);
      continue;
    }
    const Measure& measure = find_measure(name);
    if (needs_word_order(measure) && !has_order) {
      throw Error(
          fmt::format("{} needs the words in their order, and these documents are bags of words. {}; document_npmi "
                      "needs no order",
                      measure.name,
                      is_reference ? "Give ‹reference› the texts themselves"
                                   : "Import the texts themselves, or name them with ‹reference›"));
    }
    names.emplace_back(name.find('@') == std::string::npos ? measure.name : name);
  }
  return {names};
}

MeasureList MeasureList::usual(bool has_order, bool has_labels) {
  std::vector<std::string> names;
  for (const std::string_view list :
       {has_order ? "npmi c_v toplen" : "document_npmi ppmi",
        "stability holdout_perplexity diversity lift kernel_purity phi_sparsity theta_sparsity"}) {
    for (const std::string_view name : split(list)) names.emplace_back(name);
  }
  if (has_labels) names.insert(names.end(), {"nmi", "label_purity"});
  return {names};
}

bool MeasureList::uses(std::initializer_list<MeasureGroup> groups) const {
  return std::ranges::any_of(
      names, [&](const std::string& name) { return std::ranges::count(groups, find_measure(name).group) > 0; });
}

void MeasureList::check_effect(bool given, std::string_view option, std::initializer_list<MeasureGroup> groups) const {
  if (given && !uses(groups))
    throw UsageError(fmt::format("{} has no effect on these measures: {}", option, join(names)));
}

void MeasureList::check_effect(const MeasureSettings& settings) const {
  using enum MeasureGroup;
  const MeasureSettings defaults;
  check_effect(settings.counting != defaults.counting, "‹counting›", {kWindows});
  check_effect(settings.top_words != defaults.top_words && std::ranges::count(names, "diversity") == 0, "‹top›",
               {kWindows, kDocuments, kStability});
  check_effect(settings.window.has_value(), "‹window›", {kWindows, kVariance, kPairs, kSegments});
  check_effect(settings.topic_priors, "‹topic_priors›", {kTopLen, kFoCon, kVariance, kPairs});
  check_effect(settings.segments_by_topic || settings.segment_gap != defaults.segment_gap ||
                   settings.specificity != defaults.specificity,
               "an option of the segment measures", {kSegments});
  check_effect(!settings.completion, "‹whole_documents›", {kHeldOut});
}

}  // namespace topicsmith
