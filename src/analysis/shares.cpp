#include "topicsmith/analysis/shares.h"

#include "topicsmith/analysis/regression.h"

namespace topicsmith {

ShareTable share_table(const Population& population, const Context& context) {
  if (population.documents.empty())
    return {.by = population.breakdown.field.value_or("date"), .notes = {std::string(kNothingFits)}};
  const Grouping grouping = group_documents(population, context);
  const std::size_t topics = population.topics.size();
  ShareTable table{grouping.by, std::vector<ShareRow>(topics * grouping.groups.size()), grouping.notes,
                   grouping.periods};
  const ClusteredSample all = population.sample(grouping.all, table.notes, context);
  const Clusters& clusters = population.clusters.get(context);
  const ShareSpread spread(all, topics, population);
  std::vector<double> chances(table.rows.size());
  parallel_for(context, {0, grouping.groups.size()}, 1, [&](Range g) {
    const DocumentGroup& group = grouping.groups[g.begin];
    const ClusteredSample own(group.documents, clusters);
    const std::vector<Estimate> means = mean_shares(own, spread, population, context);
    const std::vector<double> p = spread.chances(own, [&](std::size_t t) { return means[t].mean; });
    for (std::size_t t = 0; t < topics; ++t) {
      const std::size_t row = t * grouping.groups.size() + g.begin;
      chances[row] = p[t];
      table.rows[row] = {population.topic(t).id,
                         population.topic(t).name,
                         group.label,
                         group.documents.size(),
                         means[t].mean,
                         means[t].low,
                         means[t].high,
                         spread.mean(t),
                         p[t],
                         false,
                         group.period.name,
                         group.period.start};
    }
  });
  const std::vector<bool> found = discoveries(chances);
  for (std::size_t row = 0; row < found.size(); ++row) table.rows[row].differs = found[row];
  return table;
}

}  // namespace topicsmith
