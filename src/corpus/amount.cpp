#include "topicsmith/corpus/amount.h"

#include <fmt/core.h>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

Amount Amount::parse(std::string_view text, std::string_view what) {
  const bool is_share = text.ends_with('%');
  const auto number = parse_number(trim(text.substr(0, text.size() - (is_share ? 1 : 0))));
  if (!number || *number < 0) {
    throw UsageError(fmt::format("{} must be a number such as 5 or a share such as 40%, not {}", what, quote(text)));
  }
  return {is_share ? *number / 100 : *number, is_share};
}

}  // namespace topicsmith
