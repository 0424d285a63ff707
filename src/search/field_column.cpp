#include "topicsmith/search/field_column.h"

namespace topicsmith {

ValueGist ValueGist::of(std::string_view text) {
  ValueGist gist{hash_bytes(value_key(text))};
  const std::optional<TypedNumber> number = parse_typed_number(text);
  gist.is_number = number.has_value();
  if (!number) gist.date = clear_date(text);
  if (number && number->unit.empty() && number->doubtful == 0 && !is_code(text)) gist.plain = number->value;
  return gist;
}

FieldColumn::FieldColumn(const DocumentFields& fields, const std::string& field, const Context& context)
    : FieldCodes(fields, field, Own::kIncluded, context), gists_(size()) {
  const bool is_date = fields.is_date(field);
  parallel_for(context, {0, size()}, 1 << 14, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i)
      gists_[i] = is_date ? ValueGist{.date = std::stoi(value(i))} : ValueGist::of(value(i));
  });
}

}  // namespace topicsmith
