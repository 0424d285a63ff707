#include "topicsmith/profiles/profile_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "topicsmith/base/context.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {
namespace {

constexpr std::array<std::string_view, 4> kBands{"low", "middle", "high", ""};
constexpr std::array<std::string_view, 8> kWeekdays{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", ""};

void add_date_range(std::span<const Entry> rows, Record& record) {
  std::vector<Date> dates;
  for (const Entry& row : rows) {
    if (row.date != 0) dates.push_back(row.date);
  }
  if (dates.empty()) return;
  add_field(record.fields, "first", json_string(iso_date(std::ranges::min(dates))));
  add_field(record.fields, "last", json_string(iso_date(std::ranges::max(dates))));
}

}  // namespace

ProfileWriter::ProfileWriter(const Histories& histories, const Names& codes, const Profiling& profiling)
    : labels_(histories.labels), label_of_(histories.label_of), codes_(codes), profiling_(profiling) {
  for (const std::string& label : labels_.texts) {
    const auto known = profiling_.labels.find(label);
    cuts_.push_back(known == profiling_.labels.end() ? std::vector<double>() : known->second.cuts);
  }
}

double ProfileWriter::weight_of(float amount) const {
  if (rules_.weight == PurchaseWeight::kCount) return 1;
  return rules_.weight == PurchaseWeight::kAmount ? amount : std::log(1 + amount / profiling_.median);
}

/// A label, band and weekday as one number.
std::size_t ProfileWriter::kind_of(const Entry& row) const {
  const std::size_t label = *label_of_[row.code];
  const std::vector<double>& cuts = cuts_[label];
  const auto band =
      cuts.empty() ? 3 : static_cast<std::size_t>(std::ranges::lower_bound(cuts, row.amount) - cuts.begin());
  const std::size_t weekday = rules_.linked && row.date % 100 != 0 ? static_cast<std::size_t>(weekday_of(row.date)) : 7;
  return (label * kBands.size() + band) * kWeekdays.size() + weekday;
}

/// Refunds take their share of a code's weight, down to none. Returns the total weight.
double ProfileWriter::tally(std::span<const Entry> rows) {
  for (Tally* each : {&paid_, &refunded_, &by_code_, &by_label_, &by_kind_, &money_}) each->clear();
  for (const Entry& row : rows) (row.amount > 0 ? paid_ : refunded_).add(row.code, std::abs(row.amount));
  double total = 0;
  for (const Entry& row : rows) {
    const double kept = row.amount > 0 ? 1 - refunded_[row.code] / paid_[row.code] : 0;
    if (kept <= 1e-6) continue;
    const double weight = kept * weight_of(row.amount);
    total += weight;
    by_code_.add(row.code, weight);
    by_label_.add(*label_of_[row.code], weight);
    money_.add(*label_of_[row.code], kept * row.amount);
    if (rules_.bands || rules_.linked) by_kind_.add(kind_of(row), rules_.linked ? weight : kept);
  }
  return total;
}

double ProfileWriter::write(std::span<const Entry> rows, Record& record) {
  const double total = tally(rows);
  const auto purchases = std::ranges::count_if(rows, [](const Entry& row) { return row.amount > 0; });
  const int enough = rules_.enough_purchases();
  const double length = kProfileLength * std::min(1.0, ratio(purchases, std::max(enough, 1)));
  const double scale = ratio(length, total);
  const std::uint32_t main = record.modality_index(profiling_.main_modality());
  std::ranges::sort(money_.used(), [&](std::size_t a, std::size_t b) {
    return money_[a] != money_[b] ? money_[a] > money_[b] : labels_.texts[a] < labels_.texts[b];
  });
  double spent = 0;
  for (const std::size_t label : money_.used()) spent += money_[label];
  for (const std::size_t label : money_.used()) {
    const std::string& name = labels_.texts[label];
    if (!record.text.empty()) record.text += " · ";
    if (!rules_.linked)
      record.tokens.push_back({name, main, static_cast<float>(scale * by_label_[label]),
                               static_cast<std::uint32_t>(record.text.size()),
                               static_cast<std::uint32_t>(name.size())});
    append_amount(record.text.append(name).append(1, ' '), money_[label]);
    all_money_.add(label, length * money_[label] / spent);
    all_weight_.add(label, scale * by_label_[label]);
  }
  add_details(length, scale, record);
  thin_ += purchases < enough ? 1 : 0;
  record.fields = fmt::format(R"({{"thin":{},"purchases":{})", purchases < enough, purchases) +
                  (profiling_.columns.amount ? fmt::format(R"(,"spent":{:.2f}}})", spent) : "}");
  add_date_range(rows, record);
  return length;
}

void ProfileWriter::append_amount(std::string& text, double amount) const {
  const std::int64_t cents = std::llround(std::min(amount, 1e15) * 100);
  text += std::to_string(cents / 100);
  if (profiling_.columns.amount)
    text += {'.', static_cast<char>('0' + cents / 10 % 10), static_cast<char>('0' + cents % 10)};
}

/// The codes within groups, and the bands and weekdays.
void ProfileWriter::add_details(double length, double scale, Record& record) {
  const auto add = [&](std::string_view text, std::string_view modality, double weight) {
    if (!text.empty())
      record.tokens.push_back({std::string(text), record.modality_index(modality), static_cast<float>(weight)});
  };
  for (const std::size_t code : profiling_.groups.empty() ? std::vector<std::size_t>() : by_code_.used())
    add(codes_.texts[code], kCodeModality, scale * by_code_[code]);
  double banded = 0;
  for (const std::size_t kind : by_kind_.used()) banded += by_kind_[kind];
  for (const std::size_t kind : by_kind_.used()) {
    const std::string& label = labels_.texts[kind / kWeekdays.size() / kBands.size()];
    const std::string_view band = kBands.at(kind / kWeekdays.size() % kBands.size());
    if (rules_.linked) {
      const std::size_t first = record.tokens.size();
      add(label, profiling_.main_modality(), scale * by_kind_[kind]);
      add(band, kBandModality, 1);
      add(kWeekdays.at(kind % kWeekdays.size()), kWeekdayModality, 1);
      record.transactions.push_back({"purchase", {first, record.tokens.size()}});
    } else if (!band.empty()) {
      add(fmt::format("{} ({})", label, band), kBandModality, length * by_kind_[kind] / banded);
    }
  }
}

void ProfileWriter::learn_money(std::map<std::string, LabelFacts>& facts) {
  for (const std::size_t label : all_weight_.used())
    facts[labels_.texts[label]].money = all_money_[label] / all_weight_[label];
}

}  // namespace topicsmith
