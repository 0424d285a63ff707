#include "topicsmith/formats/transactions/profiles.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "topicsmith/base/statistics.h"
#include "topicsmith/formats/tables/table_reader.h"
#include "topicsmith/formats/transactions/purchases.h"
#include "topicsmith/formats/transactions/side_tables.h"

namespace topicsmith {
namespace {

constexpr double kProfileLength = 100;  // so that neither big spenders nor the currency set the scale
constexpr std::size_t kLeastForBands = 30;
constexpr std::array<std::string_view, 4> kBands{"low", "middle", "high", ""};
constexpr std::array<std::string_view, 8> kWeekdays{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", ""};

Profiling choose_profiling(Reading& reading) {
  const TransactionOptions& options = reading.options.transactions;
  Profiling profiling = options.saved ? *options.saved : Profiling{.rules = options.rules};
  TransactionColumns given = options.columns;
  given.date = reading.options.fields.date;
  for (const auto column : {&TransactionColumns::client, &TransactionColumns::code, &TransactionColumns::amount,
                            &TransactionColumns::quantity, &TransactionColumns::date}) {
    if (given.*column) profiling.columns.*column = given.*column;
  }
  const TransactionColumns& columns = profiling.columns;
  ProfileRules& rules = profiling.rules;
  if (!columns.client || !columns.code) throw UsageError("transactions need --client and --code, and usually --amount");
  if (!columns.amount && (rules.bands || rules.linked || columns.quantity ||
                          rules.weight.value_or(PurchaseWeight::kCount) != PurchaseWeight::kCount)) {
    throw UsageError("--weight, --bands, --linked and --quantity need --amount");
  }
  if (!columns.date && rules.per) throw UsageError("--per needs --date");
  if (rules.bands && rules.linked) throw UsageError("--linked has the bands already");
  reading.options.fields.date = columns.date;
  const std::map<std::string, std::string> groups =
      options.groups ? read_groups(options.groups, *columns.code, reading) : profiling.groups;
  rules.weight = rules.weight.value_or(PurchaseWeight::kCount);
  ProfileRules repeated = options.rules;
  if (!repeated.weight) repeated.weight = rules.weight;
  if (options.saved && ((options.rules != ProfileRules() && repeated != rules) || groups != profiling.groups)) {
    throw UsageError(
        "--weight, --bands, --linked, --per, --exclude, --min-purchases and --groups are fixed by the first import. "
        "Leave them out");
  }
  profiling.groups = groups;
  return profiling;
}

/// The numbers of the texts, in their natural order.
std::vector<std::uint32_t> in_order(const std::vector<std::string>& texts) {
  std::vector<std::uint32_t> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, naturally_less, [&](std::uint32_t number) -> std::string_view { return texts[number]; });
  return order;
}

/// Orders one client's rows. A refund goes to the period in which its code was last bought before it.
void sort_by_period(std::span<Purchase> rows, Period period) {
  std::ranges::sort(rows, {}, [](const Purchase& row) { return std::tuple(row.code, row.date, -row.amount); });
  const Purchase* bought = nullptr;
  for (Purchase& row : rows) {
    if (row.amount > 0) bought = &row;
    if (bought != nullptr && bought->code == row.code) row.date = bought->date;
  }
  std::ranges::stable_sort(rows, {}, [&](const Purchase& row) { return period_of(row.date, period); });
}

/// Sums by number, for one document.
class Tally {
 public:
  void add(std::size_t number, double value) {
    if (number >= sums_.size()) sums_.resize(number + 1);
    if (sums_[number] == 0 && value != 0) used_.push_back(number);
    sums_[number] += value;
  }
  double operator[](std::size_t number) const { return number < sums_.size() ? sums_[number] : 0; }
  std::vector<std::size_t>& used() { return used_; }
  void clear() {
    for (const std::size_t number : used_) sums_[number] = 0;
    used_.clear();
  }

 private:
  std::vector<double> sums_;
  std::vector<std::size_t> used_;
};

class Profiles : public Stream<Record> {
 public:
  Profiles(std::span<const Source> files, Reading& reading)
      : reading_(reading),
        file_(files.front().name),
        profiling_(choose_profiling(reading)),
        is_first_(!reading.options.transactions.saved) {
    if (const SideTable& table = reading.options.transactions.clients)
      clients_ = read_clients(table, *profiling_.columns.client, reading);
    std::ranges::remove_copy_if(reading.options.fields.modalities, std::back_inserter(attributes_),
                                comes_from_purchases);
    std::vector<std::string> elsewhere;
    std::ranges::copy_if(attributes_, std::back_inserter(elsewhere), [&](const std::string& name) {
      return std::ranges::count(clients_.columns, field_key(name)) == 0;
    });
    purchases_ = read_purchases(files, elsewhere, profiling_, reading);
    check_attributes(elsewhere);
    label_codes();
    sort_by_client();
    if (is_first_) learn_amounts();
    for (const std::string& label : labels_.texts) {
      const auto known = profiling_.labels.find(label);
      cuts_.push_back(known == profiling_.labels.end() ? std::vector<double>() : known->second.cuts);
    }
  }

  std::optional<Record> next() override {
    if (client_ == order_.size()) {
      finish();
      return std::nullopt;
    }
    const std::uint32_t client = order_[client_];
    const std::size_t begin = position_;
    const auto period = [&](std::size_t row) { return rules_.per ? period_of(rows_[row].date, *rules_.per) : 0; };
    while (position_ < ends_[client] && period(position_) == period(begin)) ++position_;
    if (position_ == ends_[client]) ++client_;

    Record record{.place = {file_}, .id = purchases_.clients.texts[client], .is_prose = false};
    add_purchases(std::span(rows_).subspan(begin, position_ - begin), record);
    add_attributes(client, record);
    if (const Date start = begin < position_ ? period(begin) : 0; start != 0) {
      add_field(record.fields, "client", json_string(record.id));
      record.id += "@" + period_name(start, *rules_.per);
      record.date = iso_date(start);
    }
    return record;
  }

 private:
  void check_attributes(std::span<const std::string> elsewhere) {
    for (const std::string& name : elsewhere) {
      if (!is_first_ || std::ranges::count(purchases_.attributes, name, &RepeatedAttribute::name) > 0) continue;
      throw UsageError(fmt::format(
          "neither the transactions nor --clients have a column {} with values, which --modality names", quote(name)));
    }
    for (const RepeatedAttribute& attribute : purchases_.attributes) {
      auto& values = repeated_.emplace_back(purchases_.clients.texts.size());
      for (const auto& [pair, rows] : attribute.rows)
        values[pair >> 32].emplace_back(-static_cast<double>(rows),
                                        attribute.values.texts[static_cast<std::uint32_t>(pair)]);
    }
    if (clients_.rows.empty()) return;
    client_rows_.emplace(clients_.rows);
    const std::vector<std::string>& ids = purchases_.clients.texts;
    const auto listed =
        std::ranges::count_if(ids, [&](const std::string& id) { return client_rows_->find(id) != nullptr; });
    if (listed == 0 && is_first_ && !ids.empty()) {
      throw UsageError(fmt::format("--clients lists none of the clients: it has such as {}, and the transactions {}",
                                   quote(clients_.rows.begin()->first), quote(ids[0])));
    }
    if (listed < std::ssize(ids))
      reading_.note(
          fmt::format("--clients lacks {} of the {}", std::ssize(ids) - listed, count_of(ids.size(), "client")));
  }

  void label_codes() {
    const KeyTable groups(profiling_.groups);
    std::vector<std::string> unused = is_first_ ? rules_.excluded : std::vector<std::string>();
    std::size_t ungrouped = 0;
    for (const std::string& code : purchases_.codes.texts) {
      const std::string* group = groups.find(code);
      ungrouped += group == nullptr ? 1 : 0;
      const std::string& label = group == nullptr ? code : *group;
      const auto names_it = [&](const std::string& name) { return names_code(name, code, group); };
      label_of_.push_back(std::ranges::any_of(rules_.excluded, names_it) ? std::nullopt
                                                                         : std::optional(labels_.add(label)));
      std::erase_if(unused, names_it);
    }
    if (!unused.empty())
      throw UsageError("no row has the code or group " + quote(unused.front()) + " that --exclude names");
    if (profiling_.groups.empty() || ungrouped == 0) return;
    if (is_first_ && ungrouped == label_of_.size()) {
      throw UsageError(fmt::format("--groups lists none of the codes: it has such as {}, and the transactions {}",
                                   quote(profiling_.groups.begin()->first), quote(purchases_.codes.texts[0])));
    }
    reading_.note("--groups lacks " + count_of(ungrouped, "code") + ", which stand for themselves");
  }

  void sort_by_client() {
    const auto is_used = [&](const Purchase& row) { return label_of_[row.code] && row.amount != 0; };
    order_ = in_order(purchases_.clients.texts);
    ends_.resize(order_.size());
    for (const Purchase& row : purchases_.rows) ends_[row.client] += is_used(row) ? 1 : 0;
    std::size_t total = 0;
    for (const std::uint32_t client : order_) total += std::exchange(ends_[client], total);
    rows_.resize(total);
    for (const Purchase& row : std::exchange(purchases_.rows, {})) {
      if (is_used(row)) rows_[ends_[row.client]++] = row;
    }
    for (std::size_t i = 0; i < order_.size() && rules_.per; ++i) {
      const std::size_t begin = i == 0 ? 0 : ends_[order_[i - 1]];
      sort_by_period(std::span(rows_).subspan(begin, ends_[order_[i]] - begin), *rules_.per);
    }
    const auto undated = std::ranges::count_if(
        rows_, [&](const Purchase& row) { return rules_.per && period_of(row.date, *rules_.per) == 0; });
    if (undated > 0)
      reading_.note(fmt::format("no {} is known for {}, which make profiles without one", name_of(*rules_.per),
                                count_of(undated, "row")));
  }

  void learn_amounts() {
    std::vector<float> all;
    std::vector<std::vector<double>> by_label(rules_.bands || rules_.linked ? labels_.texts.size() : 0);
    for (const Purchase& row : rows_) {
      if (row.amount > 0) all.push_back(row.amount);
      if (row.amount > 0 && !by_label.empty()) by_label[*label_of_[row.code]].push_back(row.amount);
    }
    if (all.empty()) throw InputError({file_}, "there is no purchase with a client, a code and an amount");
    std::ranges::nth_element(all, all.begin() + std::ssize(all) / 2);
    profiling_.median = all[all.size() / 2];
    for (std::size_t label = 0; label < by_label.size(); ++label) {
      if (by_label[label].size() < kLeastForBands) continue;
      profiling_.labels[labels_.texts[label]].cuts = {quantile(by_label[label], 1.0 / 3),
                                                      quantile(by_label[label], 2.0 / 3)};
    }
  }

  [[nodiscard]] double weight_of(float amount) const {
    if (rules_.weight == PurchaseWeight::kCount) return 1;
    return rules_.weight == PurchaseWeight::kAmount ? amount : std::log(1 + amount / profiling_.median);
  }

  /// A label, band and weekday as one number.
  [[nodiscard]] std::size_t kind_of(const Purchase& row) const {
    const std::size_t label = *label_of_[row.code];
    const std::vector<double>& cuts = cuts_[label];
    const auto band =
        cuts.empty() ? 3 : static_cast<std::size_t>(std::ranges::lower_bound(cuts, row.amount) - cuts.begin());
    const std::size_t weekday =
        rules_.linked && row.date % 100 != 0 ? static_cast<std::size_t>(weekday_of(row.date)) : 7;
    return (label * kBands.size() + band) * kWeekdays.size() + weekday;
  }

  /// Refunds take their share of a code's weight, down to none. Returns the total weight.
  double tally(std::span<const Purchase> rows) {
    for (Tally* each : {&paid_, &refunded_, &by_code_, &by_label_, &by_kind_, &money_}) each->clear();
    for (const Purchase& row : rows) (row.amount > 0 ? paid_ : refunded_).add(row.code, std::abs(row.amount));
    double total = 0;
    for (const Purchase& row : rows) {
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

  void add_purchases(std::span<const Purchase> rows, Record& record) {
    const double total = tally(rows);
    const auto purchases = std::ranges::count_if(rows, [](const Purchase& row) { return row.amount > 0; });
    const int enough = rules_.min_purchases.value_or(10);
    length_ = kProfileLength * std::min(1.0, ratio(purchases, std::max(enough, 1)));
    const double scale = ratio(length_, total);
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
      all_money_.add(label, length_ * money_[label] / spent);
      all_weight_.add(label, scale * by_label_[label]);
    }
    add_details(scale, record);
    thin_ += purchases < enough ? 1 : 0;
    record.fields = fmt::format(R"({{"thin":{},"purchases":{})", purchases < enough, purchases) +
                    (profiling_.columns.amount ? fmt::format(R"(,"spent":{:.2f}}})", spent) : "}");
    std::vector<Date> dates;
    for (const Purchase& row : rows) {
      if (row.date != 0) dates.push_back(row.date);
    }
    if (dates.empty()) return;
    add_field(record.fields, "first", json_string(iso_date(std::ranges::min(dates))));
    add_field(record.fields, "last", json_string(iso_date(std::ranges::max(dates))));
  }

  void append_amount(std::string& text, double amount) const {
    const std::int64_t cents = std::llround(std::min(amount, 1e15) * 100);
    text += std::to_string(cents / 100);
    if (profiling_.columns.amount)
      text += {'.', static_cast<char>('0' + cents / 10 % 10), static_cast<char>('0' + cents % 10)};
  }

  /// The codes within groups, and the bands and weekdays.
  void add_details(double scale, Record& record) {
    const auto add = [&](std::string_view text, std::string_view modality, double weight) {
      if (!text.empty())
        record.tokens.push_back({std::string(text), record.modality_index(modality), static_cast<float>(weight)});
    };
    for (const std::size_t code : profiling_.groups.empty() ? std::vector<std::size_t>() : by_code_.used())
      add(purchases_.codes.texts[code], kCodeModality, scale * by_code_[code]);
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
        add(fmt::format("{} ({})", label, band), kBandModality, length_ * by_kind_[kind] / banded);
      }
    }
  }

  void add_attributes(std::uint32_t client, Record& record) {
    // A client with no purchases has no profile, whatever their age.
    const bool has_profile = !record.tokens.empty();
    const auto add = [&](const std::string& field, const std::string& value, double weight) {
      const auto named = std::ranges::find(attributes_, field_key(field), field_key);
      if (named != attributes_.end() && has_profile)
        record.tokens.push_back(
            {value, record.modality_index(*named), static_cast<float>(weight * length_ / kProfileLength)});
    };
    const std::vector<std::string>* listed =
        client_rows_ ? client_rows_->find(purchases_.clients.texts[client]) : nullptr;
    for (std::size_t i = 0; listed != nullptr && i < listed->size(); ++i) {
      const std::string& name = clients_.columns[i];
      if (name.empty() || (*listed)[i].empty()) continue;
      add_field(record.fields, is_one_of(name, "thin purchases spent first last client") ? "client " + name : name,
                json_string((*listed)[i]));
      add(name, (*listed)[i], 1);
    }
    for (std::size_t a = 0; a < repeated_.size(); ++a) {
      auto& values = repeated_[a][client];
      if (values.empty()) continue;
      std::ranges::sort(values);
      double total = 0;
      for (const auto& [rows, value] : values) total += rows;
      for (const auto& [rows, value] : values) add(purchases_.attributes[a].name, value, rows / total);
      add_field(record.fields, purchases_.attributes[a].name, json_string(values.front().second));
    }
  }

  void finish() {
    if (thin_ > 0)
      reading_.note(fmt::format("flagged {} as thin, with under {}", count_of(thin_, "profile"),
                                count_of(rules_.min_purchases.value_or(10), "purchase")));
    if (!is_first_) return;
    for (const std::size_t label : all_weight_.used())
      profiling_.labels[labels_.texts[label]].money = all_money_[label] / all_weight_[label];
    reading_.profiling = std::make_shared<const Profiling>(profiling_);
  }

  Reading& reading_;
  std::string file_;
  Profiling profiling_;
  const ProfileRules& rules_ = profiling_.rules;
  bool is_first_;
  std::vector<std::string> attributes_;
  ClientTable clients_;
  std::optional<KeyTable<std::vector<std::string>>> client_rows_;
  Purchases purchases_;
  std::vector<std::vector<std::vector<std::pair<double, std::string>>>>
      repeated_;  // by attribute and client: −rows, value
  Names labels_;
  std::vector<std::optional<std::uint32_t>> label_of_;  // by code; nothing if it is excluded
  std::vector<std::vector<double>> cuts_;               // by label
  std::vector<Purchase> rows_;
  std::vector<std::uint32_t> order_;  // of the clients
  std::vector<std::size_t> ends_;     // of each one's rows
  std::size_t client_ = 0;
  std::size_t position_ = 0;
  double length_ = 0;  // of the current document
  Tally paid_, refunded_, by_code_, by_label_, by_kind_, money_;
  Tally all_money_, all_weight_;
  std::uint64_t thin_ = 0;
};

}  // namespace

std::unique_ptr<Stream<Record>> read_profiles(std::span<const Source> files, Reading& reading) {
  return std::make_unique<Profiles>(files, reading);
}

}  // namespace topicsmith
