#pragma once

#include "topicsmith/analysis/design.h"
#include "topicsmith/analysis/population.h"

// How fields become the columns of a regression.
namespace topicsmith {

struct EffectFields {
  std::vector<std::string> names;     // "date" is the documents' dates, which a breakdown's period adds too
  std::vector<Condition> references;  // FIELD=VALUE; by default a field's commonest value
};

enum class EffectKind : std::uint8_t {
  kValue,   // against the reference
  kItem,    // of a list: with it against without
  kNumber,  // one more against the mean
  kDate,    // the last against the first, on a straight line
};

constexpr Choices choices_of(EffectKind /*any*/) { return {"kind", "value item number date"}; }

/// What one column stands for.
struct Contrast {
  std::string field;
  EffectKind kind = EffectKind::kValue;
  std::string value;
  std::string reference;
  double step = 1;    // in the column, from the reference to the value
  double height = 1;  // of the value in the column
};

struct Predictors {
  /// It leaves out the documents that lack a field, and the fields that do not vary, and notes both.
  Predictors(const Population& population, const EffectFields& fields, const Context& context);

  std::vector<std::size_t> documents;
  std::vector<Contrast> contrasts;
  std::vector<Design::Cells> columns;  // one for each of those
  std::vector<std::string> notes;
};

}  // namespace topicsmith
