#include "topicsmith/workspace/prevalence.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/base/strings.h"
#include "topicsmith/measures/prevalence.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/workspace/labels.h"

namespace topicsmith {
namespace {

constexpr std::size_t kLeastDocuments = 2;
constexpr std::size_t kMostPeriods = 5000;

struct Grouping {
  std::string by;
  std::vector<std::pair<std::string, std::vector<std::size_t>>> groups;
  std::vector<std::size_t> all;  // that have a value, shown or not
  std::vector<std::string> notes;
};

/// The documents and topics that a breakdown is about. Calling it gives a document's shares.
struct Population {
  Population(const Workspace& opened, const Breakdown& asked, const Context& job)
      : workspace(opened), breakdown(asked), context(job), level(opened.level_index(asked.level)) {
    if (breakdown.field && breakdown.period) throw UsageError("give --by or --period, not both");
    if (!breakdown.field && breakdown.most_groups) throw UsageError("--top goes with --by");
    for (const std::string& id : breakdown.topics) {
      const TopicPlace place = find_topic(workspace.model(), id);
      if (topics.empty() && !breakdown.level) level = place.level;
      if (place.level != level || place.topic >= workspace.index(level).subjects())
        throw UsageError(fmt::format("{} is not a subject topic of level {}", id, level + 1));
      topics.push_back(place.topic);
    }
    for (std::size_t t = 0; t < workspace.index(level).subjects() && breakdown.topics.empty(); ++t) topics.push_back(t);
    const DocumentSet open = apply_conditions(workspace, breakdown.conditions, context);
    const std::span<const float> norms = workspace.index(level).norms();
    for (std::size_t d = 0; d < norms.size(); ++d) {
      if (norms[d] > 0 && open.contains(d)) documents.push_back(d);
    }
    if (documents.empty()) throw Error("no document that has topics meets the conditions");
  }

  [[nodiscard]] const Topic& topic(std::size_t t) const { return workspace.model().levels[level].topics[topics[t]]; }

  void operator()(std::size_t document, std::span<float> shares) const {
    const std::span<const float> theta =
        workspace.index(level).theta(document).first(workspace.index(level).subjects());
    const float total = std::reduce(theta.begin(), theta.end());
    for (std::size_t t = 0; t < topics.size(); ++t) shares[t] = theta[topics[t]] / total;
  }

  [[nodiscard]] Date date(std::size_t document) const { return workspace.corpus().documents[document].date(); }

  std::vector<std::size_t> dated(std::vector<std::string>& notes) const {
    std::vector<std::size_t> found;
    std::ranges::copy_if(documents, std::back_inserter(found),
                         [&](std::size_t document) { return date(document) != 0; });
    if (found.empty()) {
      throw UsageError(
          workspace.corpus().description.profiling
              ? "a profile has no one date. Import with --date and --per month"
              : "the documents have no dates. Import them with --date FIELD, or group them with --by FIELD");
    }
    if (found.size() < documents.size())
      notes.push_back("left out " + count_of(documents.size() - found.size(), "document") + " without a date");
    return found;
  }

  [[nodiscard]] Grouping grouped() const { return breakdown.field ? by_field(*breakdown.field) : by_period(); }

  [[nodiscard]] Grouping by_period() const {
    Grouping grouping;
    std::map<Date, std::vector<std::size_t>> by_date;
    const std::vector<std::size_t> with_dates = dated(grouping.notes);
    for (const std::size_t document : with_dates) by_date[date(document)].push_back(document);
    const auto& profiling = workspace.corpus().description.profiling;
    Period period = breakdown.period.value_or(profiling ? profiling->rules.per.value_or(Period::kDay) : Period::kDay);
    std::map<Date, std::vector<std::size_t>> periods;
    for (;; period = static_cast<Period>(static_cast<int>(period) + 1)) {
      periods.clear();
      for (const auto& [day, own] : by_date)
        std::ranges::copy(own, std::back_inserter(periods[period_of(day, period)]));
      if (breakdown.period || period == Period::kYear ||
          (10 * periods[0].size() <= with_dates.size() && periods.size() <= 41))
        break;
    }
    if (!periods[0].empty())
      grouping.notes.push_back(
          fmt::format("left out {} whose dates name no {}", count_of(periods[0].size(), "document"), name_of(period)));
    periods.erase(0);
    if (periods.empty() || periods.size() > kMostPeriods)
      throw UsageError(fmt::format(
          "the dates are too vague for that, or give over {} periods. Choose a longer --period", kMostPeriods));
    grouping.by = name_of(period);
    for (auto& [start, own] : periods) {
      std::ranges::copy(own, std::back_inserter(grouping.all));
      grouping.groups.emplace_back(period_name(start, period), std::move(own));
    }
    return grouping;
  }

  [[nodiscard]] Grouping by_field(const std::string& field) const {
    const StoredCorpus& corpus = workspace.corpus();
    std::vector<std::vector<std::string>> values(documents.size());
    parallel_for(context, {0, documents.size()}, 1024, [&](Range piece) {
      for (std::size_t i = piece.begin; i < piece.end; ++i)
        values[i] = field_values(corpus, corpus.documents[documents[i]], field);
    });
    Grouping grouping{field};
    std::map<std::string, std::size_t> spellings;  // as filters do, it takes no notice of letter case
    std::map<std::string, std::size_t> numbers;
    for (std::size_t i = 0; i < documents.size(); ++i) {
      for (const std::string& value : values[i]) {
        if (trim(value).empty()) continue;
        if (!spellings.contains(value))
          spellings[value] = numbers.emplace(fold_case(trim(value)), numbers.size()).first->second;
        if (grouping.groups.size() < numbers.size())
          grouping.groups.emplace_back(trim(value), std::vector<std::size_t>());
        for (std::vector<std::size_t>* list : {&grouping.groups[spellings[value]].second, &grouping.all}) {
          if (list->empty() || list->back() != documents[i]) list->push_back(documents[i]);
        }
      }
    }
    if (grouping.all.empty())
      throw UsageError("no document has a value of " + quote(field) + ". The fields are " + join(field_names(corpus)));
    if (grouping.all.size() < documents.size())
      grouping.notes.push_back(fmt::format("left out {} without {}",
                                           count_of(documents.size() - grouping.all.size(), "document"), quote(field)));
    std::ranges::stable_sort(grouping.groups, std::greater(), [](const auto& group) { return group.second.size(); });
    if (const std::size_t most = breakdown.most_groups.value_or(30); grouping.groups.size() > most) {
      grouping.notes.push_back(
          fmt::format("these are the {} commonest of {} values; --top shows more", most, grouping.groups.size()));
      grouping.groups.resize(most);
    }
    std::ranges::sort(grouping.groups, naturally_less,
                      [](const auto& group) -> std::string_view { return group.first; });
    return grouping;
  }

  const Workspace& workspace;
  const Breakdown& breakdown;
  const Context& context;
  std::size_t level;
  std::vector<std::size_t> topics;
  std::vector<std::size_t> documents;
};

struct TopicWords {
  std::vector<float> shares;
  std::vector<std::uint32_t> documents;
};

/// Σ_d n_dw p(t|d,w), normalised. Documents with a trace of the topic add nothing.
TopicWords count_topic_words(const Workspace& workspace, std::size_t level, std::size_t t,
                             std::span<const std::size_t> documents, std::span<const std::optional<TokenId>> rows,
                             const Context& context) {
  const Dictionary& dictionary = workspace.model().dictionary;
  PhiReader phi(workspace.model().levels[level].phi);
  TopicWords words{std::vector<float>(dictionary.rows(0).size()),
                   std::vector<std::uint32_t>(dictionary.rows(0).size())};
  std::vector<TokenCount> cells;
  for (const std::size_t document : documents) {
    const std::span<const float> theta = workspace.index(level).theta(document);
    if (theta[t] < 0.01) continue;
    context.check();
    workspace.corpus().documents[document].all_counts(cells);
    for (const auto [token, count] : cells) {
      const std::optional<TokenId> w = rows[token];
      if (!w || *w >= words.shares.size()) continue;
      const double own = ratio(phi[*w][t] * theta[t], dot(phi[*w], theta));
      words.shares[*w] += static_cast<float>(own * (dictionary.weighting().damped ? damp(count) : count));
      words.documents[*w] += own >= 0.1 ? 1 : 0;
    }
  }
  normalize(words.shares);
  return words;
}

}  // namespace

ShareTable topic_shares(const Workspace& workspace, const Breakdown& breakdown, const Context& context) {
  const Population population(workspace, breakdown, context);
  const Grouping grouping = population.grouped();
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

TrendTable topic_trends(const Workspace& workspace, const Breakdown& breakdown, const Context& context) {
  if (breakdown.field || breakdown.period || breakdown.most_groups)
    throw UsageError("trends use the dates themselves; `shares` takes a field or a period");
  const Population population(workspace, breakdown, context);
  TrendTable table;
  const std::vector<std::size_t> documents = population.dated(table.notes);
  std::vector<Date> dates;
  for (const std::size_t document : documents) dates.push_back(workspace.corpus().documents[document].date());
  const auto [first, last] = std::ranges::minmax(dates, {}, day_number);
  if (day_number(first) == day_number(last)) throw Error("all the documents are of one date, " + iso_date(first));
  table.first = iso_date(first);
  table.last = iso_date(last);
  std::vector<double> times;
  for (const Date date : dates)
    times.push_back(ratio(day_number(date) - day_number(first), day_number(last) - day_number(first)));
  const std::vector<Slope> slopes = share_slopes(documents, times, population.topics.size(), population, context);
  const ShareSpread spread(documents, slopes.size(), population);
  std::vector<double> chances;
  for (const Slope& slope : slopes) chances.push_back(slope.p);
  const std::vector<bool> found = discoveries(chances);
  for (std::size_t t = 0; t < slopes.size(); ++t) {
    const char* direction = slopes[t].mean > 0 ? "rising" : "falling";
    table.rows.push_back({population.topic(t).id, population.topic(t).name, spread.mean(t), slopes[t].mean,
                          slopes[t].low, slopes[t].high, slopes[t].p, found[t] ? direction : "steady"});
  }
  std::ranges::stable_sort(table.rows, std::greater(), &TrendRow::change);
  return table;
}

WordTable topic_drift(const Workspace& workspace, const Breakdown& breakdown, std::size_t words,
                      const Context& context) {
  if (breakdown.topics.empty()) throw UsageError("name a topic");
  const Population population(workspace, breakdown, context);
  const Grouping grouping = population.grouped();
  const Dictionary& dictionary = workspace.model().dictionary;
  const auto rows = dictionary.rows_of(workspace.corpus().vocabulary);
  WordTable table{grouping.by, {}, grouping.notes};
  for (const std::size_t t : population.topics) {
    const TopicWords all = count_topic_words(workspace, population.level, t, grouping.all, rows, context);
    for (const auto& [label, documents] : grouping.groups) {
      const TopicWords own = count_topic_words(workspace, population.level, t, documents, rows, context);
      std::vector<WordRow> found;
      for (std::size_t w = 0; w < own.shares.size(); ++w) {
        if (own.documents[w] < kLeastDocuments || own.shares[w] <= all.shares[w]) continue;
        found.push_back({workspace.model().levels[population.level].topics[t].id, label, dictionary.tokens()[w].form,
                         own.shares[w], all.shares[w]});
      }
      // Its term of the divergence between the group's words and all.
      std::ranges::stable_sort(found, std::greater(),
                               [](const WordRow& row) { return row.weight * std::log(row.weight / row.overall); });
      found.resize(std::min(words, found.size()));
      std::ranges::move(found, std::back_inserter(table.rows));
    }
  }
  return table;
}

}  // namespace topicsmith
