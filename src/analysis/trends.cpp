#include "topicsmith/analysis/trends.h"

#include <algorithm>

#include "topicsmith/analysis/bootstrap.h"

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
  for (const Date date : dates)
    times.push_back(ratio(day_number(date) - day_number(first), day_number(last) - day_number(first)));
  const std::vector<Slope> slopes = share_slopes(documents, times, population.topics.size(), population, context);
  std::vector<double> chances;
  for (const Slope& slope : slopes) chances.push_back(slope.p);
  const std::vector<bool> found = discoveries(chances);
  for (std::size_t t = 0; t < slopes.size(); ++t) {
    const char* direction = slopes[t].mean > 0 ? "rising" : "falling";
    table.rows.push_back({population.topic(t).id, population.topic(t).name, slopes[t].share, slopes[t].mean,
                          slopes[t].low, slopes[t].high, slopes[t].p, found[t] ? direction : "steady"});
  }
  std::ranges::stable_sort(table.rows, std::greater(), &TrendRow::change);
  return table;
}

}  // namespace topicsmith
