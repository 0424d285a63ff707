#include "topicsmith/workspace/results/figure_tables.h"

#include <fmt/format.h>

#include <ranges>

#include "topicsmith/analysis/layout.h"
#include "topicsmith/analysis/map/label_spot.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/measures/matching.h"
#include "topicsmith/measures/topic_shapes.h"
#include "topicsmith/workspace/results/topic_colours.h"
#include "topicsmith/workspace/views.h"

namespace topicsmith {
namespace {

Figure empty_figure(FigureKind kind, std::string title, std::string caption, std::string_view columns) {
  const std::vector<std::string_view> names = split(columns);
  return {kind, std::move(title), std::move(caption), {names.begin(), names.end()}};
}

FigureCell text_or_none(const std::string& text) { return text.empty() ? FigureCell() : FigureCell(text); }

/// Adds a topic and all under it. Returns its y.
double add_branch(const TopicSheet& sheet, const TopicSummary& topic, int last_level, std::size_t& leaves,
                  Figure& figure) {
  const std::size_t row = figure.rows.size();
  figure.rows.push_back({topic.id, topic.name, topic.level, topic.parents.empty() ? FigureCell() : topic.parents[0],
                         topic.colour, topic.size, topic.share});
  std::vector<double> below;
  for (const TopicSummary* child :
       topic.level < last_level ? sheet.children(topic) : std::vector<const TopicSummary*>())
    below.push_back(add_branch(sheet, *child, last_level, leaves, figure));
  const double y = below.empty() ? static_cast<double>(leaves++) : (below.front() + below.back()) / 2;
  figure.rows[row].emplace_back(y);
  return y;
}

/// Without their advice on options, which the reader of a figure cannot follow.
std::vector<std::string> notes_for_readers(const ShareTable& table) {
  std::vector<std::string> notes = table.notes;
  for (std::string& note : notes) {
    if (const std::size_t option = note.find("‹"); option != std::string::npos)
      note.resize(std::min(note.size(), note.find_last_of(";.", option)));
  }
  return notes;
}

std::map<std::string, std::vector<const ShareRow*>> rows_by_topic(const ShareTable& table) {
  std::map<std::string, std::vector<const ShareRow*>> rows;
  for (const ShareRow& row : table.rows) rows[row.topic].push_back(&row);
  return rows;
}

}  // namespace

Figure words_figure(const TopicSheet& sheet, ShownTopics topics, std::size_t words) {
  const bool is_spending = sheet.unit() != "document";
  Figure figure = empty_figure(
      FigureKind::kWords, is_spending ? "Where each topic's money goes" : "The words of each topic",
      is_spending ? "A bar is a part of the topic's spending." : "A bar is a word's share of the topic's text.",
      "topic name colour share word weight");
  for (const TopicSummary* topic : topics) {
    for (const auto& [word, weight] : shown_words(*topic) | std::views::take(words))
      figure.rows.push_back({topic->id, topic->name, topic->colour, topic->share, word, weight});
  }
  return figure;
}

Figure topics_figure(const TopicSheet& sheet, int level, const Context& context) {
  Figure figure = empty_figure(FigureKind::kTopics, "A map of the topics",
                               fmt::format("Near circles share {}. A circle's area is its topic's share.",
                                           sheet.unit() == "document" ? "words" : "purchases"),
                               "topic name family family_name colour size share x y");
  const Model& model = sheet.workspace().model();
  const Level& own = model.levels[sheet.workspace().level_index(level)];
  const TopWordLists words = subject_words(own, model.dictionary.rows(0), 200);
  std::map<std::string, std::size_t> numbers;
  std::vector<double> shares;
  for (const std::size_t place : live_subject_places(own)) {
    numbers.emplace(own.topics[place].id, shares.size());
    shares.push_back(sheet[own.topics[place].id].share);
  }
  const std::vector<Place> places = circle_layout(jaccard_distances(words, words), shares, context);
  for (const TopicSummary* topic : sheet.largest(level)) {
    const auto [x, y] = places[numbers.at(topic->id)];
    figure.rows.push_back({topic->id, topic->name, sheet.family(*topic).id, sheet.family(*topic).name, topic->colour,
                           topic->size, topic->share, x, y});
  }
  return figure;
}

Figure documents_figure(const TopicSheet& sheet, int level, bool with_titles, const Context& context) {
  const std::vector<MapPoint> points = document_map(sheet.workspace(), level, context).points;
  Figure figure =
      empty_figure(FigureKind::kDocuments, fmt::format("A map of the {}s", sheet.unit()),
                   fmt::format("A dot is one of {}{}, in the colour of its main topic, or grey. Near dots are alike.",
                               count_of(points.size(), sheet.unit()),
                               10 * points.size() < 9 * sheet.documents() ? " taken evenly from all" : ""),
                   with_titles ? "topic name colour x y label id title" : "topic name colour x y label");
  std::map<std::string, std::vector<const MapPoint*>> by_topic;
  for (const MapPoint& point : points) by_topic[point.topic].push_back(&point);
  std::vector<const TopicSummary*> topics = sheet.largest(level);
  const TopicSummary none;
  topics.push_back(&none);
  for (const TopicSummary* topic : topics) {
    std::vector<Place> places;
    for (const MapPoint* point : by_topic[topic->id])
      places.push_back({static_cast<float>(point->x), static_cast<float>(point->y)});
    const std::size_t heart = label_spot(places).nearest;
    for (std::size_t i = 0; i < places.size(); ++i) {
      std::vector<FigureCell>& row = figure.rows.emplace_back(std::vector<FigureCell>{
          text_or_none(topic->id), text_or_none(topic->name), topic == &none ? kNoTopicColour : topic->colour,
          places[i][0], places[i][1], text_or_none(i == heart ? topic->name : "")});
      if (with_titles) row.insert(row.end(), {by_topic[topic->id][i]->id, by_topic[topic->id][i]->title});
    }
  }
  return figure;
}

Figure tree_figure(const TopicSheet& sheet, int level) {
  Figure figure = empty_figure(FigureKind::kTree, level > 1 ? "The topics, from broad to fine" : "The topics by size",
                               fmt::format("A topic's size is the number of {}s whose main topic it is.", sheet.unit()),
                               "topic name level parent colour size share y");
  std::size_t leaves = 0;
  for (const TopicSummary* topic : sheet.largest(1)) add_branch(sheet, *topic, level, leaves, figure);
  return figure;
}

Figure time_figure(const TopicSheet& sheet, ShownTopics topics, const ShareTable& table,
                   const std::optional<std::string>& field) {
  Figure figure = empty_figure(
      FigureKind::kTime, "Topics' shares over time" + (field ? ", by " + *field : ""),
      fmt::format(
          "A line is the topic's mean share of a period's {0}s, and its band the 95% interval. A gap has no {0}s.",
          sheet.unit()),
      "topic name colour group period start documents share low high");
  figure.by = field.value_or("");
  figure.notes = notes_for_readers(table);
  auto rows = rows_by_topic(table);
  for (const TopicSummary* topic : topics) {
    std::vector<std::string> groups;
    std::map<std::pair<std::string, std::string>, const ShareRow*> cells;
    for (const ShareRow* row : rows[topic->id]) {
      const std::string group = field ? row->group : "";
      if (std::ranges::count(groups, group) == 0) groups.push_back(group);
      cells[{group, row->period}] = row;
    }
    for (const std::string& group : groups) {
      for (const auto& [period, start] : table.periods) {
        std::vector<FigureCell>& row = figure.rows.emplace_back(
            std::vector<FigureCell>{topic->id, topic->name, topic->colour, text_or_none(group), period, start});
        if (const ShareRow* cell = cells[{group, period}])
          row.insert(row.end(), {cell->documents, cell->share, cell->low, cell->high});
        row.resize(figure.columns.size());
      }
    }
  }
  return figure;
}

Figure groups_figure(ShownTopics topics, const ShareTable& table) {
  Figure figure =
      empty_figure(FigureKind::kGroups, "Topics' shares by " + table.by,
                   "A dot is the topic's mean share in a group, with its 95% interval. A filled one differs "
                   "from the dashed overall share beyond chance.",
                   "topic name colour group documents share low high overall differs");
  figure.by = table.by;
  figure.notes = notes_for_readers(table);
  auto rows = rows_by_topic(table);
  for (const TopicSummary* topic : topics) {
    for (const ShareRow* row : rows[topic->id]) {
      figure.rows.push_back({topic->id, topic->name, topic->colour, row->group, row->documents, row->share, row->low,
                             row->high, row->overall, row->differs});
    }
  }
  return figure;
}

}  // namespace topicsmith
