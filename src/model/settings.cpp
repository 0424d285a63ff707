#include "topicsmith/model/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

void require_between(std::string_view name, std::optional<double> value, double least, double most) {
  if (value && (*value < least || *value > most)) {
    throw UsageError(fmt::format("{} must be from {} to {}, not {}", name, least, most, *value));
  }
}

void require_setting(bool condition, const char* rule) {
  if (!condition) throw UsageError(rule);
}

}  // namespace

SeededTopic SeededTopic::parse(std::string_view text) {
  SeededTopic topic;
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    topic.name = trim(text.substr(0, colon));
    text.remove_prefix(colon + 1);
  }
  for (const std::string_view word : split(text, text.find(',') == std::string_view::npos ? kWhitespace : ",")) {
    if (!trim(word).empty()) topic.words.emplace_back(trim(word));
  }
  return topic;
}

void TrainSettings::validate() const {
  for (const int count : topics) require_between("‹topics›", count, 1, kMaxTopics);
  require_setting(topics.size() <= 8 && std::ranges::adjacent_find(topics, std::greater_equal()) == topics.end(),
                  "‹topics› takes up to 8 levels, each with more topics than the one before, such as 10,50,200");
  require_between("‹background›", background, 0, 100);
  require_between("‹passes›", passes, 0, 100'000);
  require_between("‹doc_passes›", doc_passes, 1, 1000);
  require_between("‹checkpoint_every›", checkpoint_every, 0, 1e9);
  require_between("‹parent_weight›", parent_weight, 0, 1000);
  require_between("‹alpha›", alpha, -1e6, 1e6);
  require_between("‹beta›", beta, -1e6, 1e6);
  for (const auto& [type, weight] : transaction_weights) require_between("a transaction weight", weight, 0, 1000);
  if (online) {
    require_between("the online batch", online->batch, 1, 1e9);
    require_between("tau0", online->tau0, 1, 1e9);
    require_between("kappa", online->kappa, 0.1, 1);
  }
  require_setting(model == ModelKind::kLda || !(alpha || beta), "‹alpha› and ‹beta› go with ‹model=lda›");
  require_setting(model == ModelKind::kThetaless || !alternate, "‹alternate› goes with ‹model=tless›");
  require_setting(!alternate || !online, "‹alternate› cannot be used with ‹online›");
  require_setting(model != ModelKind::kThetaless || !doc_passes,
                  "‹model=tless› takes one pass over a document, so it has no ‹doc_passes›");
  for (const RegularizerSpec& spec : regularizers) {
    spec.validate();
    require_parameter(
        model != ModelKind::kThetaless || spec.acts_on_phi() || std::holds_alternative<HierarchySparsing>(spec.kind),
        spec.name(), "cannot be used with ‹model=tless›, whose Θ follows from Φ");
    require_parameter(spec.from <= std::max(1, passes.value_or(spec.from)), spec.name(),
                      "would start after the last pass");
  }
  for (const SeededTopic& topic : seeded_topics) {
    require_setting(!topic.words.empty(), "a seeded topic needs words, as in 'space: orbit, launch'");
    require_setting(topic.name.empty() || std::ranges::count(seeded_topics, topic.name, &SeededTopic::name) == 1,
                    "two seeded topics have the same name");
  }
}

}  // namespace topicsmith
