#pragma once

#include "topicsmith/analysis/shares.h"
#include "topicsmith/workspace/figures.h"
#include "topicsmith/workspace/results/topic_sheet.h"

// One function for each kind of figure. Those that take topics have a panel for each, in that order.

namespace topicsmith {

using ShownTopics = std::span<const TopicSummary* const>;

Figure words_figure(const TopicSheet& sheet, ShownTopics topics, std::size_t words);
Figure topics_figure(const TopicSheet& sheet, int level, const Context& context);
Figure documents_figure(const TopicSheet& sheet, int level, bool with_titles, const Context& context);
/// Down to that level.
Figure tree_figure(const TopicSheet& sheet, int level);
/// Of a table by period, and by `field` too if there is one.
Figure time_figure(const TopicSheet& sheet, ShownTopics topics, const ShareTable& table,
                   const std::optional<std::string>& field);
Figure groups_figure(ShownTopics topics, const ShareTable& table);

}  // namespace topicsmith
