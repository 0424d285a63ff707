#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/formats/transaction_options.h"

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

/// The fields that sum up a client's purchases, and so are no groups to compare.
inline constexpr std::string_view kProfileSummaryFields = "first last purchases spent";

/// Whether a profile's fields say that it has too few purchases to be trusted.
inline bool is_thin(std::string_view fields) { return fields.starts_with(R"({"thin":true)"); }

}  // namespace topicsmith
