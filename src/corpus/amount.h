#pragma once

#include <string>
#include <string_view>

namespace topicsmith {

/// A number that a user gives either outright ("5") or as a share of something ("40%").
struct Amount {
  double value = 0;
  bool is_share = false;  // then 40% is stored as 0.4

  bool operator==(const Amount&) const = default;
  [[nodiscard]] double of(double whole) const { return is_share ? value * whole : value; }

  /// Throws a UsageError about `what` unless the text is a number from 0, with or without %.
  static Amount parse(std::string_view text, std::string_view what);
};

}  // namespace topicsmith
