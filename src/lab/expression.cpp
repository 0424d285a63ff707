#include "topicsmith/lab/expression.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

class Evaluator {
 public:
  Evaluator(std::string_view text, Lookup lookup) : text_(text), rest_(text), lookup_(lookup) {}

  double whole() {
    require(text_.size() <= 1000);  // which also bounds the recursion
    const double value = sum();
    require(trim(rest_).empty());
    return value;
  }

 private:
  void require(bool condition) const {
    if (!condition)
      throw UsageError("cannot read " + quote(text_) +
                       (trim(rest_).empty() ? ": it ends too soon" : " at " + quote(trim(rest_))));
  }

  bool take(char sign) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  double sum() {
    double value = product();
    for (bool adds = false; (adds = take('+')) || take('-');) value += adds ? product() : -product();
    return value;
  }

  double product() {
    double value = power();
    for (bool times = false; (times = take('*')) || take('/');) value = times ? value * power() : value / power();
    return value;
  }

  double power() {
    if (take('-')) return -power();
    const double base = term();
    return take('^') ? std::pow(base, power()) : base;
  }

  std::string_view name() {
    rest_ = trim(rest_);
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n+-*/^(),<>="));
    require(!word.empty());
    rest_.remove_prefix(word.size());
    return word;
  }

  double closed(double value) {
    require(take(')'));
    return value;
  }

  double term() {
    if (take('(')) return closed(sum());
    if (rest_.find_first_of(".0123456789") == 0) {
      double number = 0;
      const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
      require(error == std::errc());
      rest_ = {end, rest_.end()};
      return number;
    }
    const std::string_view word = name();
    if (!take('(')) return lookup_(word, "");
    if (is_one_of(word, "MINIMUM MAXIMUM AVERAGE MEDIAN")) return closed(lookup_(name(), word));
    const double x = sum();
    if (word == "min" || word == "max") {
      require(take(','));
      const double y = closed(sum());
      if (std::isnan(y)) return y;  // std::min and std::max would pass over it
      return word == "min" ? std::min(x, y) : std::max(x, y);
    }
    if (word == "abs") return closed(std::abs(x));
    if (word == "exp") return closed(std::exp(x));
    if (word == "log") return closed(std::log(x));
    if (word == "sqrt") return closed(std::sqrt(x));
    throw UsageError("unknown function " + quote(word) + " in " + quote(text_));
  }

  std::string_view text_;
  std::string_view rest_;
  Lookup lookup_;
};

}  // namespace

double evaluate_expression(std::string_view text, Lookup lookup) { return Evaluator(text, lookup).whole(); }

}  // namespace topicsmith
