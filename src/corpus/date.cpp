#include "topicsmith/corpus/date.h"

#include <fmt/core.h>

namespace topicsmith {

std::string iso_date(Date date) {
  std::string text = fmt::format("{:04}-{:02}-{:02}", date / 10'000, date / 100 % 100, date % 100);
  while (text.ends_with("-00")) text.resize(text.size() - 3);
  return text;
}

}  // namespace topicsmith
