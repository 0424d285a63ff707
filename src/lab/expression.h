#pragma once

#include <string_view>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {

/// The value of a name, or with `aggregate` such as MINIMUM, of that over some models. NaN stands for undefined.
using Lookup = FunctionRef<double(std::string_view name, std::string_view aggregate)>;

/// Arithmetic with + - * / ^ and brackets, over numbers, names, min(a, b), max(a, b), abs, exp, log and sqrt, and
/// MINIMUM, MAXIMUM, AVERAGE or MEDIAN of a name. Throws a UsageError for anything else.
double evaluate_expression(std::string_view text, Lookup lookup);

}  // namespace topicsmith
