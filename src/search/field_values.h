#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "topicsmith/search/field_codes.h"

// How filters and groups compare the values that people type.
namespace topicsmith {

/// What spellings of a value share: no letter case, width, spacing or closing full stop.
std::string value_key(std::string_view text);

/// A number as it is typed, such as 1 138,41, ($12.50), 45% or 3 kg.
struct TypedNumber {
  double value = 0;
  char decimal = 0;   // the mark that it proves to be the decimal one, if any
  char doubtful = 0;  // the mark of 1,234, which `value` takes for one of thousands
  std::string unit;
};

std::optional<TypedNumber> parse_typed_number(std::string_view text);

/// Whether the text is a number only in looks, as 007 and long ids are, so that it equals no other spelling.
bool is_code(std::string_view text);

/// 0 unless the text has just one reading as a date.
Date clear_date(std::string_view text);

/// Reads one field's numbers by the convention of all its values, which it finds when one first needs it.
/// Several threads may use it at once.
class FieldNumbers {
 public:
  /// The field must outlive it.
  explicit FieldNumbers(const FieldCodes& field) : field_(field) {}

  /// Takes 1,234 for thousands where the field leaves that open.
  [[nodiscard]] double value(const TypedNumber& number) const;
  /// Whether that was a guess.
  [[nodiscard]] bool is_open(const TypedNumber& number) const;
  /// Whether the number may be compared with a bare one: it has no unit, or the field's only one.
  [[nodiscard]] bool is_usual(const TypedNumber& number) const;
  /// Whether most of the numbers have units, and not all the same.
  [[nodiscard]] bool mixes_units() const { return convention().mixes_units; }

 private:
  struct Convention {
    char decimal = '.';
    bool commas_are_open = false;
    std::string unit;
    bool mixes_units = false;
  };

  [[nodiscard]] const Convention& convention() const;
  [[nodiscard]] Convention find_convention() const;

  const FieldCodes& field_;
  mutable std::once_flag found_;
  mutable Convention convention_;
};

}  // namespace topicsmith
