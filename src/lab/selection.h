#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {

/// TopicNet's query: clauses such as `a < x`, `a > x` and `a = x`, and at most one `a -> min` or `a -> max`, joined by
/// `and`; then perhaps `COLLECT n` or `COLLECT all`. A name is a measure, or `model.` and a parameter.
class Selection {
 public:
  /// Throws a UsageError for what cannot be read.
  explicit Selection(std::string_view query);

  /// All that it mentions.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// That it ranks by; empty if none.
  [[nodiscard]] const std::string& target() const { return target_; }

  /// The chosen of `count` models, best first. Aggregates are over those that pass the `model.` clauses. A model with
  /// an undefined value fails the clause.
  [[nodiscard]] std::vector<std::size_t> choose(
      std::size_t count, FunctionRef<std::optional<double>(std::size_t, std::string_view)> value_of) const;

 private:
  struct Clause {
    std::string left;
    std::string relation;
    std::string right;
  };

  void add_clause(std::string_view text);

  std::vector<Clause> clauses_;
  std::vector<std::string> names_;
  std::string target_;
  bool maximize_ = false;
  std::optional<std::size_t> collect_;
};

}  // namespace topicsmith
