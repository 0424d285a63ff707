#include "topicsmith/search/hit_counts.h"

#include <algorithm>
#include <map>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/page_numbers.h"
#include "topicsmith/formats/tables/json_rows.h"

namespace topicsmith {
namespace {

/// The hits that have each value of one field. Spellings of a value count as one, as they do in filters.
class FieldTally {
 public:
  void add(std::size_t hit, const std::string& value) {
    constexpr std::size_t kLongestValue = 100;
    if (value.size() > kLongestValue || trim_spaces(value).empty()) return;
    auto spelling = by_spelling_.find(value);
    if (spelling == by_spelling_.end()) {
      const auto [entry, is_new] = by_key_.emplace(value_key(value), counts_.size());
      if (is_new) counts_.push_back({std::string(trim_spaces(value))});
      if (is_new) last_hits_.emplace_back();
      spelling = by_spelling_.emplace(value, entry->second).first;
    }
    if (std::exchange(last_hits_[spelling->second], hit) == hit) return;
    ++counts_[spelling->second].count;
    ++total_;
  }

  /// How well it divides the hits; 0 if its values are too many to choose from.
  [[nodiscard]] std::size_t worth() const {
    constexpr std::size_t kFew = 8;
    const bool repeats = counts_.size() <= kFew ? counts_.size() < total_ : 2 * counts_.size() <= total_;
    return repeats ? total_ * std::min<std::size_t>(counts_.size(), 4) : 0;
  }

  std::vector<ValueCount> take() {
    constexpr std::size_t kMostValues = 20;
    std::ranges::stable_sort(counts_, std::greater(), &ValueCount::count);
    counts_.resize(std::min(counts_.size(), kMostValues));
    const auto number = [](const ValueCount& count) { return parse_number(count.value); };
    if (std::ranges::all_of(counts_, [&](const ValueCount& count) { return number(count).has_value(); }))
      std::ranges::stable_sort(counts_, {}, number);
    return std::move(counts_);
  }

 private:
  StringMap<std::size_t> by_spelling_;
  StringMap<std::size_t> by_key_;
  std::vector<ValueCount> counts_;
  std::vector<std::optional<std::size_t>> last_hits_;  // so that a list which repeats a value counts once
  std::size_t total_ = 0;
};

/// A filter must be able to name it, and pages say nothing of a subject.
bool is_countable(const DocumentFields& fields, const std::string& name) {
  return !trim(name).empty() && name.find_first_of("=<>") == std::string::npos && !fields.is_date(name) &&
         name != kPageCountField;
}

}  // namespace

std::vector<ValueCount> count_by_date(const Corpus& corpus, std::span<const std::size_t> hits) {
  constexpr std::size_t kMostPeriods = 16;
  std::vector<Date> dates;
  for (const std::size_t document : hits) dates.push_back(corpus[document].date());
  std::erase(dates, 0);
  std::map<Date, std::size_t> periods;
  for (const Period period : {Period::kDay, Period::kMonth, Period::kYear}) {
    periods.clear();
    for (const Date date : dates) ++periods[period_of(date, period)];
    // 0 has the dates that are too vague for the period.
    if (!periods.contains(0) && periods.size() <= kMostPeriods) break;
  }
  std::vector<ValueCount> counts;
  for (const auto& [start, count] : periods) counts.push_back({iso_date(start), count});
  return counts;
}

std::vector<FieldCounts> count_by_field(const IndexedCorpus& indexed, std::span<const std::size_t> hits) {
  constexpr std::size_t kMostFields = 5;
  const DocumentFields& fields = indexed.fields;
  std::map<std::string, FieldTally> tallies;
  for (const std::size_t hit : hits) {
    const Document document = indexed.corpus[hit];
    for (const Cell& cell : parse_json_object(document.fields()).cells) {
      if (fields.modality_of(cell.name)) continue;
      for (const std::string& value : cell.values) tallies[cell.name].add(hit, value);
    }
    for (const std::string& name : indexed.vocabulary.modalities()) {
      if (fields.prose || name == indexed.model.dictionary.tokens().modalities()[0]) continue;
      for (const std::string& value : fields.values(document, name)) tallies[name].add(hit, value);
    }
  }
  std::multimap<std::size_t, const std::string*, std::greater<>> ranked;
  for (const auto& [name, tally] : tallies) {
    if (tally.worth() > 0 && is_countable(fields, name)) ranked.emplace(tally.worth(), &name);
  }
  std::vector<FieldCounts> counts;
  for (const auto& [worth, name] : ranked) {
    if (counts.size() < kMostFields) counts.push_back({*name, tallies.at(*name).take()});
  }
  return counts;
}

}  // namespace topicsmith
