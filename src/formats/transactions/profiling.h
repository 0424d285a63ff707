#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/date.h"

namespace topicsmith {

inline constexpr std::string_view kCodeModality = "code";
inline constexpr std::string_view kGroupModality = "group";
inline constexpr std::string_view kBandModality = "band";
inline constexpr std::string_view kWeekdayModality = "weekday";

/// What a profile's weights add up to, so that neither big spenders nor the currency set the scale.
inline constexpr double kProfileLength = 100;

/// Any other modality is an attribute of the clients.
inline bool comes_from_purchases(std::string_view name) {
  return name == kCodeModality || name == kGroupModality || name == kBandModality || name == kWeekdayModality;
}

/// What a purchase of the amount a adds: ln(1 + a / the median amount), a, or 1.
enum class PurchaseWeight : std::uint8_t { kLog, kAmount, kCount };

PurchaseWeight parse_purchase_weight(std::string_view name);
/// "point" or "comma".
char parse_decimal_mark(std::string_view name);
/// Whether "negative" and not "positive".
bool parse_spending_sign(std::string_view name);

struct TransactionColumns {
  std::optional<std::string> client;
  std::optional<std::string> code;
  std::optional<std::string> amount;
  std::optional<std::string> quantity;  // the amount is then a price
  std::optional<std::string> date;

  bool operator==(const TransactionColumns&) const = default;
};

/// How a client's purchases become a document.
struct ProfileRules {
  std::optional<PurchaseWeight> weight;
  bool bands = false;         // a token for each code's low, middle and high amounts
  bool linked = false;        // a purchase's code, band and weekday share one topic
  std::optional<Period> per;  // a document for each client and period
  std::optional<int> min_purchases;
  std::vector<std::string> excluded;  // codes and groups

  [[nodiscard]] int enough_purchases() const { return min_purchases.value_or(10); }
  bool operator==(const ProfileRules&) const = default;
};

/// What the first import learned of a group, or of a code that is in none.
struct LabelFacts {
  std::vector<double> cuts;  // between its bands; none if it is too rare
  double money = 0;          // its share of a client's money, for each unit of its share of their weight
};

/// The preprocessing of the first import, by which later clients are read too.
struct Profiling {
  TransactionColumns columns;
  ProfileRules rules;
  std::optional<char> decimal;
  bool negative = false;  // spending is written so
  std::optional<bool> day_first;
  double median = 1;
  std::map<std::string, std::string> groups;  // by code
  std::map<std::string, LabelFacts> labels;

  [[nodiscard]] std::string_view main_modality() const { return groups.empty() ? kCodeModality : kGroupModality; }
};

struct Source;

/// A file, or CSV that a program holds.
struct SideTable {
  std::optional<std::string> path;
  std::shared_ptr<const Source> in_memory;

  explicit operator bool() const { return path || in_memory; }
};

struct TransactionOptions {
  TransactionColumns columns;
  ProfileRules rules;
  std::optional<char> decimal;
  std::optional<bool> negative;
  SideTable clients;
  SideTable groups;
  std::shared_ptr<const Profiling> saved;

  [[nodiscard]] bool is_given() const {
    return columns != TransactionColumns() || rules != ProfileRules() || decimal || negative || clients || groups;
  }
};

/// Whether a profile's fields say that it has too few purchases to be trusted.
inline bool is_thin(std::string_view fields) { return fields.starts_with(R"({"thin":true)"); }

}  // namespace topicsmith
