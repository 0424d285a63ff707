#pragma once

#include <span>

#include "topicsmith/workspace/calls/option_table.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith {

/// The option by which a user gives queries their own vectors.
class QueryVectors {
 public:
  void declare(OptionTable& add);

  [[nodiscard]] bool are_given(const Call& call) const { return !file_.empty() || !call.attachments.vectors.empty(); }
  /// A row for each query, if any are given.
  void give_to(std::span<Record> queries, const Call& call) const;

 private:
  GivenVectors file_;
};

/// Of a list of numbers.
TextVectors typed_vector(const Argument& given);

}  // namespace topicsmith
