#include "topicsmith/formats/transaction_options.h"

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

char parse_decimal_mark(std::string_view name) {
  if (!is_one_of(name, "point comma . ,")) throw UsageError("‹decimal› takes point or comma");
  return is_one_of(name, "point .") ? '.' : ',';
}

bool parse_spending_sign(std::string_view name) {
  if (!is_one_of(name, "positive negative")) throw UsageError("‹spending› takes positive or negative");
  return name == "negative";
}

}  // namespace topicsmith
