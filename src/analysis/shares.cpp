#include "topicsmith/analysis/shares.h"

#include "topicsmith/analysis/bootstrap.h"
#include "topicsmith/analysis/grouping.h"

namespace topicsmith {

ShareTable share_table(const Population& population, const Context& context) {
  if (population.documents.empty())
    return {.by = population.breakdown.field.value_or("date"), .notes = {std::string(kNothingFits)}};
  const Grouping grouping = group_documents(population, context);
  const std::size_t topics = population.topics.size();
  const ShareSpread spread(grouping.all, topics, population);
  ShareTable table{grouping.by, std::vector<ShareRow>(topics * grouping.groups.size()), grouping.notes};
  std::vector<double> chances(table.rows.size());
  parallel_for(context, {0, grouping.groups.size()}, 1, [&](Range g) {
    const auto& [label, documents] = grouping.groups[g.begin];
    const std::vector<Estimate> means = mean_shares(documents, topics, population, context);
    for (std::size_t t = 0; t < topics; ++t) {
      const std::size_t row = t * grouping.groups.size() + g.begin;
      chances[row] = spread.chance(t, documents.size(), means[t].mean);
      table.rows[row] = {
          population.topic(t).id, population.topic(t).name, label,       documents.size(), means[t].mean, means[t].low,
          means[t].high,          spread.mean(t),           chances[row]};
    }
  });
  const std::vector<bool> found = discoveries(chances);
  for (std::size_t row = 0; row < found.size(); ++row) table.rows[row].differs = found[row];
  return table;
}

}  // namespace topicsmith
