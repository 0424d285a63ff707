#include "topicsmith/analysis/trends.h"

#include <algorithm>

#include "topicsmith/analysis/regression.h"

namespace topicsmith {

TrendTable trend_table(const Population& population, const Context& context) {
  TrendTable table;
  const std::vector<std::size_t> documents = population.dated(table.notes);
  std::vector<Date> dates;
  for (const std::size_t document : documents) dates.push_back(population.date(document));
  const auto [first, last] = std::ranges::minmax(dates, {}, day_number);
  if (day_number(first) == day_number(last)) throw Error("all the documents are of one date, " + iso_date(first));
  table.first = iso_date(first);
  table.last = iso_date(last);
  std::vector<double> times;
  for (const Date date : dates) times.push_back(day_number(date));
  const ScaledNumbers time(std::move(times));
  const ClusteredSample sample = population.sample(documents, table.notes, context);
  const ShareSpread spread(sample, population.topics.size(), population);
  const std::vector<Coefficient> slopes =
      regress_shares(Design(documents.size(), {&time.cells, 1}), sample, spread, population, context).front();
  std::vector<double> chances;
  for (const Coefficient& slope : slopes) chances.push_back(slope.p);
  const std::vector<bool> found = discoveries(chances);
  for (std::size_t t = 0; t < slopes.size(); ++t) {
    const char* direction = slopes[t].value > 0 ? "rising" : "falling";
    table.rows.push_back({population.topic(t).id, population.topic(t).name, spread.mean(t), slopes[t].value,
                          slopes[t].low, slopes[t].high, slopes[t].p, found[t] ? direction : "steady"});
  }
  std::ranges::stable_sort(table.rows, std::greater(), &TrendRow::change);
  return table;
}

}  // namespace topicsmith
