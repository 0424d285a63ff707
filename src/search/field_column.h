#pragma once

#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/search/document_set.h"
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

/// One field of all the documents, as its distinct values and a code for each document. A condition is tested once for
/// each value, and then costs a look-up for each document.
class FieldColumn {
 public:
  /// Reads every document. The fields must outlive it. The documents' own dates are written as Date has them.
  FieldColumn(const DocumentFields& fields, const std::string& field, const Context& context);

  /// Of the distinct values.
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] const std::string& value(std::size_t index) const { return values_[index]; }
  [[nodiscard]] const ValueGist& gist(std::size_t index) const { return gists_[index]; }
  [[nodiscard]] const FieldNumbers& numbers() const { return numbers_; }

  /// The documents that have a value which passes. `passes` takes a value's index, and is called from many threads.
  [[nodiscard]] DocumentSet documents_with(FunctionRef<bool(std::size_t)> passes, const Context& context) const;

 private:
  struct Item {
    std::size_t document;
    std::uint32_t code;
  };

  std::vector<std::string> values_;
  std::vector<ValueGist> gists_;
  std::vector<std::uint32_t> codes_;  // by document: 1 + the index of its first value, or 0 if it has none
  std::vector<Item> later_items_;     // of lists
  FieldNumbers numbers_;
};

}  // namespace topicsmith
