#include "topicsmith/lab/selection.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "topicsmith/base/error.h"
#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/lab/expression.h"

namespace topicsmith {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

double aggregate(std::string_view kind, const std::vector<double>& values) {
  if (values.empty()) return kUndefined;
  if (kind == "AVERAGE") return mean_of(values);
  if (kind == "MEDIAN") return quantile(values, 0.5);
  return kind == "MINIMUM" ? std::ranges::min(values) : std::ranges::max(values);
}

bool holds(double left, std::string_view relation, double right) {
  const bool is_equal = std::abs(left - right) <= 1e-12 * std::abs(right);
  if (is_equal) return relation.ends_with('=');
  return (left < right && relation.starts_with('<')) || (left > right && relation.starts_with('>'));
}

}  // namespace

Selection::Selection(std::string_view query) {
  std::vector<std::string_view> words = split(query);
  if (words.size() >= 2 && ascii_lower(words[words.size() - 2]) == "collect") {
    collect_ = words.back() == "all" ? std::numeric_limits<std::size_t>::max() : parse_count(words.back()).value_or(0);
    if (collect_ == 0) throw UsageError("COLLECT takes a number from 1, or all");
    words.resize(words.size() - 2);
  }
  for (auto first = words.begin(); first != words.end();) {
    const auto end = std::find_if(first, words.end(), [](std::string_view word) { return ascii_lower(word) == "and"; });
    add_clause(first == end ? "" : std::string_view(first->begin(), end[-1].end()));
    first = end == words.end() ? end : end + 1;
  }
}

void Selection::add_clause(std::string_view text) {
  const auto note = [&](std::string_view name, std::string_view /*aggregate*/) {
    if (std::ranges::count(names_, name) == 0) names_.emplace_back(name);
    return 1.0;
  };
  if (const std::size_t arrow = text.find("->"); arrow != std::string_view::npos) {
    const std::string way = ascii_lower(trim(text.substr(arrow + 2)));
    if (!target_.empty() || !is_one_of(way, "min max"))
      throw UsageError("a query has at most one NAME -> min or NAME -> max, not " + quote(text));
    target_ = trim(text.substr(0, arrow));
    maximize_ = way == "max";
    evaluate_expression(target_, note);
    return;
  }
  const std::size_t sign = text.find_first_of("<>=");
  if (sign == std::string_view::npos)
    throw UsageError(quote(text) + " is not a clause such as perplexity < 2000 or npmi -> max");
  const std::size_t size = text.substr(sign + 1).starts_with('=') ? 2 : 1;
  const Clause& clause =
      clauses_.emplace_back(std::string(trim(text.substr(0, sign))), std::string(text.substr(sign, size)),
                            std::string(text.substr(sign + size)));
  evaluate_expression(clause.left, note);
  evaluate_expression(clause.right, note);
}

std::vector<std::size_t> Selection::choose(
    std::size_t count, FunctionRef<std::optional<double>(std::size_t, std::string_view)> value_of) const {
  std::vector<std::size_t> chosen(count);
  std::iota(chosen.begin(), chosen.end(), 0);
  std::vector<std::size_t> field = chosen;
  const auto value = [&](std::size_t model, const std::string& expression) {
    return evaluate_expression(expression, [&](std::string_view name, std::string_view kind) {
      if (kind.empty()) return value_of(model, name).value_or(kUndefined);
      std::vector<double> values;
      for (const std::size_t other : field) {
        if (const auto own = value_of(other, name)) values.push_back(*own);
      }
      return aggregate(kind, values);
    });
  };
  for (const bool on_parameters : {true, false}) {
    for (const Clause& clause : clauses_) {
      if (clause.left.starts_with("model.") != on_parameters) continue;
      std::erase_if(chosen, [&](std::size_t model) {
        return !holds(value(model, clause.left), clause.relation, value(model, clause.right));
      });
    }
    if (on_parameters) field = chosen;
  }
  if (!target_.empty()) {
    std::erase_if(chosen, [&](std::size_t model) { return std::isnan(value(model, target_)); });
    std::ranges::stable_sort(chosen, {},
                             [&](std::size_t model) { return (maximize_ ? -1 : 1) * value(model, target_); });
  }
  chosen.resize(std::min(chosen.size(), collect_.value_or(target_.empty() ? chosen.size() : 1)));
  return chosen;
}

}  // namespace topicsmith
