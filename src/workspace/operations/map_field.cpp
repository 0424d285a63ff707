#include <algorithm>
#include <limits>
#include <map>

#include "topicsmith/search/selection.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/calls/packed_column.h"

namespace topicsmith {

struct MapValue {
  std::string value;
  std::size_t count = 0;
};
TOPICSMITH_MEMBERS(MapValue, value, count)

/// Of a list, a document's first item counts.
struct MapField {
  std::string kind;              // values, numbers or dates
  std::vector<MapValue> values;  // the commonest first
  std::size_t others = 0;        // documents with a rarer one
  std::string codes;             // packed (u16): a place among the values; kNoCode for none, and 1 less for a rarer one
  std::string numbers;           // packed (f32), in place of those: a number, or days since 1970; NaN for none
};
TOPICSMITH_MEMBERS(MapField, kind, values, others, codes, numbers)

namespace {

constexpr float kNoNumber = std::numeric_limits<float>::quiet_NaN();

template <class T>
std::string packed_by_value(const FieldColumn& column, const std::vector<T>& by_value, T none, std::size_t documents) {
  std::vector<T> cells(documents, none);
  for (std::size_t d = 0; d < documents; ++d) {
    bool is_first = true;
    column.for_each_value(d, [&](std::size_t value) {
      if (std::exchange(is_first, false)) cells[d] = by_value[value];
    });
  }
  return packed_column(cells);
}

/// Spellings that a filter takes for one value are one here too.
MapField field_by_values(const FieldColumn& column, std::size_t documents) {
  constexpr std::size_t kMostValues = 1000;
  std::vector<std::size_t> counts(column.size());
  for (std::size_t d = 0; d < documents; ++d) {
    std::size_t first = 1;
    column.for_each_value(d, [&](std::size_t value) { counts[value] += std::exchange(first, 0); });
  }
  struct Spellings {
    std::size_t count = 0;
    std::vector<std::size_t> values;
  };
  std::map<std::uint64_t, std::size_t> place_of;
  std::vector<Spellings> groups;
  for (std::size_t value = 0; value < column.size(); ++value) {
    if (counts[value] == 0) continue;
    const auto [place, is_new] = place_of.emplace(column.gist(value).key, groups.size());
    Spellings& group = is_new ? groups.emplace_back() : groups[place->second];
    group.count += counts[value];
    group.values.push_back(value);
  }
  std::ranges::stable_sort(groups, std::greater(), &Spellings::count);
  MapField field{"values"};
  std::vector<std::uint16_t> codes(column.size(), kNoCode - 1);
  for (const Spellings& group : groups) {
    if (field.values.size() == kMostValues) {
      field.others += group.count;
      continue;
    }
    for (const std::size_t value : group.values) codes[value] = static_cast<std::uint16_t>(field.values.size());
    field.values.push_back(
        {column.value(std::ranges::max(group.values, {}, [&](std::size_t value) { return counts[value]; })),
         group.count});
  }
  field.codes = packed_by_value(column, codes, kNoCode, documents);
  return field;
}

/// By value. Empty unless there are many, and nearly all are amounts in one unit.
std::vector<float> field_amounts(const FieldColumn& column) {
  constexpr std::size_t kMostShownAsValues = 20;
  std::vector<float> amounts(column.size(), kNoNumber);
  std::size_t found = 0;
  for (std::size_t value = 0; value < column.size(); ++value) {
    if (!column.gist(value).is_number || is_code(column.value(value))) continue;
    const std::optional<TypedNumber> number = parse_typed_number(column.value(value));
    if (!number || !column.numbers().is_usual(*number)) continue;
    amounts[value] = static_cast<float>(std::clamp(column.numbers().value(*number), -1e38, 1e38));
    ++found;
  }
  return found > kMostShownAsValues && 10 * found >= 9 * column.size() ? amounts : std::vector<float>();
}

}  // namespace

struct MapFieldOperation {
  std::string numbering;
  std::string field;

  void declare(OptionTable& add) {
    declare_numbering(add, numbering);
    add("field", field, "A field, or date", {.required = true});
  }

  [[nodiscard]] MapField run(const Call& call) const {
    const auto workspace = call.workspace();
    const IndexedCorpus& indexed = workspace->indexed();
    require_numbering(indexed, numbering);
    const std::size_t documents = indexed.corpus.size();
    const FieldColumn column(indexed.fields, field, call.context);
    if (column.size() == 0) indexed.fields.refuse(field);
    if (indexed.fields.is_date(field)) {
      std::vector<float> days;
      for (std::size_t value = 0; value < column.size(); ++value) {
        const Date date = column.gist(value).date;
        days.push_back(date == 0 ? kNoNumber : static_cast<float>(day_number(date)));
      }
      return {.kind = "dates", .numbers = packed_by_value(column, days, kNoNumber, documents)};
    }
    const std::vector<float> amounts = field_amounts(column);
    if (amounts.empty()) return field_by_values(column, documents);
    return {.kind = "numbers", .numbers = packed_by_value(column, amounts, kNoNumber, documents)};
  }
};

Operation map_field_operation() {
  return operation<MapFieldOperation>("Give a page one field of all the documents, to colour the map by");
}

}  // namespace topicsmith
