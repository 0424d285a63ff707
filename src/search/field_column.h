#pragma once

#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/search/field_values.h"

namespace topicsmith {

/// A value as far as most comparisons need it, so that they parse nothing.
struct ValueGist {
  std::uint64_t key = 0;                                    // the hash of its value_key
  double plain = std::numeric_limits<double>::quiet_NaN();  // if it is a number with no unit and only one reading
  Date date = 0;                                            // if it has only one reading as a date
  bool is_number = false;

  static ValueGist of(std::string_view text);
};

/// One field of all the documents, for conditions. One is tested once for each value, and then costs a look-up for each
/// document.
class FieldColumn : public FieldCodes {
 public:
  FieldColumn(const DocumentFields& fields, const std::string& field, const Context& context);

  [[nodiscard]] const ValueGist& gist(std::size_t index) const { return gists_[index]; }
  [[nodiscard]] const FieldNumbers& numbers() const { return numbers_; }

 private:
  std::vector<ValueGist> gists_;
  FieldNumbers numbers_{*this};
};

}  // namespace topicsmith
