#include "topicsmith/workspace/results/sections.h"

#include <fmt/format.h>

#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/methods/wording.h"
#include "topicsmith/workspace/prevalence.h"
#include "topicsmith/workspace/results/figure_tables.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMostPanels = 204;
constexpr std::size_t kMostLeaves = 64;  // of a tree that fits a printed page
constexpr std::size_t kMostSentences = 5;

std::string percent_text(double share) { return fmt::format("{:.{}f}%", 100 * share, share < 0.0995 ? 1 : 0); }

std::string in_quotes(const TopicSummary& topic) { return "“" + topic.name + "”"; }

/// The largest first, unless some have more of `interest`.
std::vector<const TopicSummary*> panels_by(const TopicSheet& sheet, int level, std::map<std::string, double> interest) {
  std::vector<const TopicSummary*> topics = sheet.largest(level);
  std::ranges::stable_sort(topics, std::greater(), [&](const TopicSummary* topic) { return interest[topic->id]; });
  topics.resize(std::min(topics.size(), kMostPanels));
  return topics;
}

void add_figure(FindingsSection& section, Figure figure, const TopicSheet& sheet, int level) {
  if (const std::size_t all = sheet.largest(level).size(); all > kMostPanels)
    figure.notes.push_back(fmt::format("these are {} of {} topics", kMostPanels, all));
  if (!figure.rows.empty()) section.figures.push_back(std::move(figure));
}

/// “a” (31%), “b” (20%) and “c” (9%)
std::string largest_text(const TopicSheet& sheet, int level, std::size_t count) {
  std::vector<std::string> names;
  const std::vector<const TopicSummary*> topics = sheet.largest(level);
  for (const TopicSummary* topic : topics | std::views::take(count))
    names.push_back(fmt::format("{} ({})", in_quotes(*topic), percent_text(ratio(topic->size, sheet.documents()))));
  return listed(names);
}

std::string trend_sentence(const TopicSheet& sheet, const TrendRow& row) {
  const auto [least, most] = std::minmax({std::abs(row.low), std::abs(row.high)});
  return fmt::format("{} {} by {:.1f} points (95% interval {:.1f} to {:.1f}), around a mean share of {}.",
                     in_quotes(sheet[row.topic]), row.change > 0 ? "rose" : "fell", 100 * std::abs(row.change),
                     100 * (row.low * row.high < 0 ? -least : least), 100 * most, percent_text(row.share));
}

}  // namespace

std::vector<std::string> opening_sentences(const TopicSheet& sheet, int level) {
  const std::string topics = count_of(sheet.largest(level).size(), "topic");
  if (sheet.documents() == 0) return {fmt::format("The model has {}, and there are no documents yet.", topics)};
  const char* several = level > 1 ? "themes are" : "are";
  return {fmt::format("The {} fall{} into {}{}.", count_of(sheet.documents(), sheet.unit()),
                      sheet.documents() == 1 ? "s" : "", topics,
                      level > 1 ? ", under " + count_of(sheet.largest(1).size(), "broad theme") : ""),
          fmt::format("The largest {} {}.", sheet.largest(1).size() == 1 ? "is" : several, largest_text(sheet, 1, 3))};
}

FindingsSection subjects_section(const TopicSheet& sheet, int level, const Context& context) {
  const std::string unit = sheet.unit();
  FindingsSection section{unit == "document" ? "What the documents are about" : "What the clients buy"};
  const std::vector<const TopicSummary*> topics = sheet.largest(level);
  const std::uint64_t without = sheet.list().levels[level - 1].without_topic;
  std::size_t half = 0;
  for (std::uint64_t held = 0; 2 * held < sheet.documents() - without; ++half) held += topics[half]->size;
  if (half > 0) {
    section.sentences.push_back(fmt::format("Half of the {}s that have a topic are in the largest {} of {}, led by {}.",
                                            unit, half, topics.size(),
                                            largest_text(sheet, level, std::min(half, 3UL))));
  }
  if (without > 0) {
    section.sentences.push_back(fmt::format("No single topic fits {} ({}).", count_of(without, unit),
                                            percent_text(ratio(without, sheet.documents()))));
  }
  int drawn = level;
  while (drawn > 1 && sheet.largest(drawn).size() > kMostLeaves) --drawn;
  section.figures.push_back(tree_figure(sheet, drawn));
  add_figure(section, words_figure(sheet, panels_by(sheet, level, {}), 8), sheet, level);
  if (topics.size() > 3) section.figures.push_back(topics_figure(sheet, level, context));
  if (half > 0) section.figures.push_back(documents_figure(sheet, level, /*with_titles=*/false, context));
  return section;
}

std::optional<FindingsSection> time_section(const TopicSheet& sheet, int level, const Context& context) {
  const ShareTable shares = topic_shares(sheet.workspace(), {.level = level}, context);
  if (shares.periods.size() < 2) return std::nullopt;
  TrendTable trends = topic_trends(sheet.workspace(), {.level = level}, context);
  std::erase_if(trends.rows, [](const TrendRow& row) { return row.trend == "steady"; });
  std::ranges::stable_sort(trends.rows, std::greater(), [](const TrendRow& row) { return std::abs(row.change); });
  const std::string span = fmt::format("From {} to {}", shares.periods.front().name, shares.periods.back().name);
  FindingsSection section{"How the topics move"};
  std::map<std::string, double> changes;
  for (const TrendRow& row : trends.rows) changes[row.topic] = std::abs(row.change);
  if (trends.rows.empty()) {
    section.sentences.push_back(span + ", no topic's share rose or fell beyond chance.");
  } else {
    const auto rising = std::ranges::count(trends.rows, "rising", &TrendRow::trend);
    const TrendRow& first = trends.rows.front();
    section.sentences.push_back(fmt::format("{}, {} rose and {} fell beyond chance; {} {} most.", span,
                                            count_of(rising, "topic"), std::ssize(trends.rows) - rising,
                                            in_quotes(sheet[first.topic]), first.change > 0 ? "rose" : "fell"));
  }
  for (const TrendRow& row : trends.rows | std::views::take(kMostSentences))
    section.sentences.push_back(trend_sentence(sheet, row));
  add_figure(section, time_figure(sheet, panels_by(sheet, level, changes), shares, std::nullopt), sheet, level);
  return section;
}

FindingsSection groups_section(const TopicSheet& sheet, int level, const std::string& field, const Context& context) {
  const ShareTable shares = topic_shares(sheet.workspace(), {.field = field, .level = level}, context);
  // A difference counts for as much of it as is sure, so a small group does not lead by luck.
  std::map<std::string, double> gaps;
  std::map<std::string, const ShareRow*> widest;
  for (const ShareRow& row : shares.rows) {
    const double gap = std::max({row.low - row.overall, row.overall - row.high, 1e-9});
    if (!row.differs || gap <= gaps[row.topic]) continue;
    gaps[row.topic] = gap;
    widest[row.topic] = &row;
  }
  const std::vector<const TopicSummary*> topics = panels_by(sheet, level, gaps);
  FindingsSection section{"How they differ by " + field};
  if (widest.empty()) {
    section.sentences.push_back(fmt::format("No topic's share differs by {} beyond chance.", field));
  } else {
    section.sentences.push_back(fmt::format("By {}, {} of {} differ{} beyond chance, and {} most.", field,
                                            widest.size(), count_of(sheet.largest(level).size(), "topic"),
                                            widest.size() == 1 ? "s" : "", in_quotes(*topics.front())));
  }
  for (const TopicSummary* topic : topics | std::views::take(std::min(widest.size(), kMostSentences))) {
    const ShareRow& row = *widest.at(topic->id);
    section.sentences.push_back(fmt::format("{} has a share of {} where {} is {} ({}), against {} overall.",
                                            in_quotes(*topic), percent_text(row.share), field, row.group,
                                            count_of(row.documents, sheet.unit()), percent_text(row.overall)));
  }
  add_figure(section, groups_figure(topics, shares), sheet, level);
  return section;
}

}  // namespace topicsmith
