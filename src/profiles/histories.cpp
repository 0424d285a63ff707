#include "topicsmith/profiles/histories.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/profiles/keys.h"

namespace topicsmith {
namespace {

void label_codes(const Names& codes, const Profiling& profiling, Reading& reading, Histories& histories) {
  const bool is_first = !reading.options.transactions.saved;
  const KeyTable groups(profiling.groups);
  std::vector<std::string> unused = is_first ? profiling.rules.excluded : std::vector<std::string>();
  std::size_t ungrouped = 0;
  for (const std::string& code : codes.texts) {
    const std::string* group = groups.find(code);
    ungrouped += group == nullptr ? 1 : 0;
    const std::string& label = group == nullptr ? code : *group;
    const auto names_it = [&](const std::string& name) { return names_code(name, code, group); };
    histories.label_of.push_back(std::ranges::any_of(profiling.rules.excluded, names_it)
                                     ? std::nullopt
                                     : std::optional(histories.labels.add(label)));
    std::erase_if(unused, names_it);
  }
  if (!unused.empty())
    throw UsageError("no row has the code or group " + quote(unused.front()) + " that ‹exclude› names");
  if (profiling.groups.empty() || ungrouped == 0) return;
  if (is_first && ungrouped == histories.label_of.size()) {
    throw UsageError(fmt::format("‹groups› lists none of the codes: it has such as {}, and the transactions {}",
                                 quote(profiling.groups.begin()->first), quote(codes.texts[0])));
  }
  reading.note("‹groups› lacks " + count_of(ungrouped, "code") + ", which stand for themselves");
}

void sort_by_client(Purchases& purchases, Histories& histories) {
  const auto is_used = [&](const Purchase& row) { return histories.label_of[row.code] && row.amount != 0; };
  histories.order = in_order(purchases.clients.texts);
  histories.ends.resize(histories.order.size());
  for (const Purchase& row : purchases.rows) histories.ends[row.client] += is_used(row) ? 1 : 0;
  std::size_t total = 0;
  for (const std::uint32_t client : histories.order) total += std::exchange(histories.ends[client], total);
  histories.rows.resize(total);
  for (const Purchase& row : std::exchange(purchases.rows, {})) {
    if (is_used(row)) histories.rows[histories.ends[row.client]++] = {row.code, row.amount, row.date, row.date};
  }
}

/// Orders one client's rows. A refund goes to the period in which its code was last bought before it.
void sort_by_period(std::span<Entry> rows, Period period) {
  std::ranges::sort(rows, {}, [](const Entry& row) { return std::tuple(row.code, row.date, -row.amount); });
  const Entry* bought = nullptr;
  for (Entry& row : rows) {
    if (row.amount > 0) bought = &row;
    if (bought != nullptr && bought->code == row.code) row.date = bought->date;
  }
  std::ranges::stable_sort(rows, {}, [&](const Entry& row) { return period_of(row.date, period); });
}

}  // namespace

std::vector<std::uint32_t> in_order(const std::vector<std::string>& texts) {
  std::vector<std::uint32_t> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, naturally_less, [&](std::uint32_t number) -> std::string_view { return texts[number]; });
  return order;
}

Histories gather_histories(Purchases& purchases, const Profiling& profiling, Reading& reading) {
  Histories histories;
  label_codes(purchases.codes, profiling, reading, histories);
  sort_by_client(purchases, histories);
  if (!profiling.rules.per) return histories;

  const Period period = *profiling.rules.per;
  std::size_t begin = 0;
  for (const std::uint32_t client : histories.order) {
    sort_by_period(std::span(histories.rows).subspan(begin, histories.ends[client] - begin), period);
    begin = histories.ends[client];
  }
  const auto undated =
      std::ranges::count_if(histories.rows, [&](const Entry& row) { return period_of(row.date, period) == 0; });
  if (undated > 0)
    reading.note(fmt::format("no {} is known for {}, which make profiles without one", name_of(period),
                             count_of(undated, "row")));
  return histories;
}

void learn_amounts(const Histories& histories, const std::string& file, Profiling& profiling) {
  constexpr std::size_t kLeastForBands = 30;
  std::vector<float> all;
  std::vector<std::vector<double>> by_label(
      profiling.rules.bands || profiling.rules.linked ? histories.labels.texts.size() : 0);
  for (const Entry& row : histories.rows) {
    if (row.amount > 0) all.push_back(row.amount);
    if (row.amount > 0 && !by_label.empty()) by_label[*histories.label_of[row.code]].push_back(row.amount);
  }
  if (all.empty()) throw InputError({file}, "there is no purchase with a client, a code and an amount");
  std::ranges::nth_element(all, all.begin() + std::ssize(all) / 2);
  profiling.median = all[all.size() / 2];
  for (std::size_t label = 0; label < by_label.size(); ++label) {
    if (by_label[label].size() < kLeastForBands) continue;
    profiling.labels[histories.labels.texts[label]].cuts = {quantile(by_label[label], 1.0 / 3),
                                                            quantile(by_label[label], 2.0 / 3)};
  }
}

}  // namespace topicsmith
