#include "topicsmith/search/value_counts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {
namespace {

/// One distinct value of a field.
struct ValueSpelling {
  std::string shown;
  std::string key;
  double place = std::numeric_limits<double>::quiet_NaN();  // if it is a date or a number
};

std::vector<ValueSpelling> read_spellings(const FieldCodes& codes, bool is_date, const Context& context) {
  const FieldNumbers numbers(codes);
  std::vector<ValueSpelling> spellings(codes.size());
  parallel_for(context, {0, codes.size()}, 1 << 12, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      ValueSpelling& spelling = spellings[i];
      if (is_date) {
        const Date date = std::stoi(codes.value(i));
        spelling = {iso_date(date), iso_date(date), static_cast<double>(date)};
        continue;
      }
      spelling = {std::string(trim_spaces(codes.value(i))), value_key(codes.value(i))};
      const auto number = parse_typed_number(spelling.shown);
      if (number && !is_code(spelling.shown) && numbers.is_usual(*number)) spelling.place = numbers.value(*number);
    }
  });
  return spellings;
}

/// By spelling: the documents that have its value, or 0 if an earlier spelling stands for it.
std::vector<std::size_t> tally_spellings(const FieldCodes& codes, std::span<const ValueSpelling> spellings,
                                         const DocumentSet& open) {
  std::unordered_map<std::string_view, std::size_t> by_key(spellings.size());
  std::vector<std::size_t> first;
  for (const ValueSpelling& spelling : spellings)
    first.push_back(by_key.emplace(spelling.key, first.size()).first->second);
  std::vector<std::size_t> counts(spellings.size());
  std::vector<std::size_t> last(spellings.size(), open.size());  // so that a list which repeats a value counts once
  open.for_each({0, open.size()}, [&](std::size_t document) {
    codes.for_each_value(document, [&](std::size_t index) {
      if (std::exchange(last[first[index]], document) != document) ++counts[first[index]];
    });
  });
  return counts;
}

}  // namespace

ValueCounts count_values(const DocumentFields& fields, const std::string& field, const DocumentSet& open,
                         std::string_view part, std::size_t count, const Context& context) {
  const FieldCodes codes(fields, field, FieldCodes::Own::kIncluded, context);
  if (codes.size() == 0) fields.refuse(field);
  const std::vector<ValueSpelling> spellings = read_spellings(codes, fields.is_date(field), context);
  const std::vector<std::size_t> counts = tally_spellings(codes, spellings, open);

  const std::string wanted = value_key(part);
  std::vector<std::size_t> listed;
  std::vector<std::size_t> placed;
  std::size_t others = 0;
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    if (counts[i] == 0 || spellings[i].key.empty()) continue;
    if (spellings[i].key.find(wanted) != std::string::npos) listed.push_back(i);
    if (std::isnan(spellings[i].place)) {
      ++others;
    } else {
      placed.push_back(i);
    }
  }
  ValueCounts found{.distinct = listed.size()};
  // A column of numbers may still have its "n/a".
  if (placed.size() > 4 * others) {
    const auto [least, most] = std::ranges::minmax(placed, {}, [&](std::size_t i) { return spellings[i].place; });
    found.least = spellings[least].shown;
    found.most = spellings[most].shown;
  }
  const auto end = listed.begin() + static_cast<std::ptrdiff_t>(std::min(count, listed.size()));
  std::partial_sort(listed.begin(), end, listed.end(), [&](std::size_t a, std::size_t b) {
    return counts[a] != counts[b] ? counts[a] > counts[b] : spellings[a].key < spellings[b].key;
  });
  for (auto i = listed.begin(); i != end; ++i) found.values.push_back({spellings[*i].shown, counts[*i]});
  return found;
}

}  // namespace topicsmith
