#include <fmt/format.h>

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/results/figure_tables.h"

namespace topicsmith {
namespace {

constexpr std::size_t kUsualPanels = 12;
constexpr std::size_t kUsualWords = 10;

void refuse_unused_options(const FigureRequest& request) {
  const Breakdown& asked = request.breakdown;
  const bool has_shares = request.kind == FigureKind::kTime || request.kind == FigureKind::kGroups;
  const auto refuse_if = [&](bool is_unused, std::string_view option) {
    if (is_unused) throw UsageError(fmt::format("the figure {} takes no ‹{}›", quote(name_of(request.kind)), option));
  };
  refuse_if(request.words && request.kind != FigureKind::kWords, "words");
  refuse_if(!asked.topics.empty() && !has_shares && request.kind != FigureKind::kWords, "topics");
  refuse_if(asked.field && !has_shares, "by");
  refuse_if(asked.most_groups && !has_shares, "top");
  refuse_if(!asked.conditions.empty() && !has_shares, "where");
  refuse_if(asked.period && request.kind != FigureKind::kTime, "period");
  if (!asked.field && request.kind == FigureKind::kGroups) throw UsageError("name the field to compare with ‹by›");
}

/// The one that the same documents get without a field.
Period usual_period(const Workspace& workspace, const Breakdown& breakdown, const Context& context) {
  return parse_choice<Period>(
      topic_shares(workspace, {.topics = {breakdown.topics.at(0)}, .conditions = breakdown.conditions}, context).by);
}

Figure panel_figure(const TopicSheet& sheet, const FigureRequest& request, int level, const Context& context) {
  Breakdown breakdown = request.breakdown;
  std::vector<const TopicSummary*> topics;
  for (const std::string& id : breakdown.topics) topics.push_back(&sheet[id]);
  std::vector<std::string> notes;
  if (topics.empty()) {
    topics = sheet.largest(level);
    if (topics.size() > kUsualPanels)
      notes.push_back(fmt::format("these are the {} largest of {} topics", kUsualPanels, topics.size()));
    topics.resize(std::min(topics.size(), kUsualPanels));
    for (const TopicSummary* topic : topics) breakdown.topics.push_back(topic->id);
  }
  Figure figure;
  if (request.kind == FigureKind::kWords) {
    figure = words_figure(sheet, topics, request.words.value_or(kUsualWords));
  } else if (request.kind == FigureKind::kGroups) {
    figure = groups_figure(topics, topic_shares(sheet.workspace(), breakdown, context));
  } else {
    if (breakdown.field && !breakdown.period) breakdown.period = usual_period(sheet.workspace(), breakdown, context);
    if (breakdown.field && !breakdown.most_groups) breakdown.most_groups = 6;  // more lines cannot be told apart
    figure = time_figure(sheet, topics, topic_shares(sheet.workspace(), breakdown, context), breakdown.field);
  }
  figure.notes.insert(figure.notes.begin(), notes.begin(), notes.end());
  return figure;
}

}  // namespace

Figure make_figure(const Workspace& workspace, const FigureRequest& request, const Context& context) {
  refuse_unused_options(request);
  const std::size_t words = request.kind == FigureKind::kWords ? request.words.value_or(kUsualWords) : 0;
  const TopicSheet sheet(workspace, list_topics(workspace, {.words = words, .documents = 0}));
  const int level = static_cast<int>(workspace.level_index(request.breakdown.level)) + 1;
  switch (request.kind) {
    case FigureKind::kTopics:
      return topics_figure(sheet, level, context);
    case FigureKind::kDocuments:
      return documents_figure(sheet, level, /*with_titles=*/true, context);
    case FigureKind::kTree:
      return tree_figure(sheet, level);
    default:
      return panel_figure(sheet, request, level, context);
  }
}

struct FigureOperation {
  FigureRequest request;

  void declare(OptionTable& add) {
    add("kind", request.kind, "The figure", {.flag = "KIND", .required = true});
    declare_breakdown(add, request.breakdown, true);
    add("words", request.words, "Words for each topic", {.usual = "10", .least = 1, .most = 100});
  }

  [[nodiscard]] Figure run(const Call& call) const { return make_figure(*call.workspace(), request, call.context); }
};

Operation figure_operation() {
  return operation<FigureOperation>("Give the table behind a figure, to draw it yourself",
                                    "topicsmith figure news time t3 t7 --period month > time.csv");
}

}  // namespace topicsmith
