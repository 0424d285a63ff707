#pragma once

#include <array>
#include <optional>
#include <string>

#include "topicsmith/base/error.h"

namespace topicsmith {

/// An amount as it is written.
struct Money {
  double value = 0;
  char decimal = 0;   // the mark that it proves to be the decimal one, if any
  char doubtful = 0;  // the mark in the likes of 1,234. If that is the decimal one, the value is a thousand times less
  std::string_view currency;
};

/// Reads the likes of -1 234,50 руб., ($1,234.50) and 12.50-. Nothing if the text is no amount.
std::optional<Money> parse_money(std::string_view text);

/// Holds a table's amounts to one notation and one currency.
class MoneyColumn {
 public:
  explicit MoneyColumn(std::optional<char> given) : given_(given) {}

  /// Throws an InputError for what is no amount, or disagrees with an earlier one.
  Money read(std::string_view text, const SourceLine& place);
  void check_currency(std::string_view currency, const SourceLine& place, bool is_own_column);

  /// The decimal mark, once all are read; `usual` is that of earlier files. Throws if it matters and nothing tells.
  [[nodiscard]] std::optional<char> settle(std::optional<char> usual) const;

 private:
  struct Example {
    std::string text;
    SourceLine place;
    char mark = 0;
  };

  std::optional<char> given_;

  std::optional<Example> proof_;
  std::optional<Example> doubt_;
  std::array<std::optional<Example>, 2> currencies_;  // beside the amounts, and in a column
};

}  // namespace topicsmith
