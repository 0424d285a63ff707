#include "topicsmith/search/field_column.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/string_table.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {
namespace {

constexpr std::size_t kColumnPiece = 1 << 14;

/// Numbers texts from 1, in order of arrival.
struct ValueCodes {
  std::vector<std::string> values;
  StringTable codes;

  std::uint32_t add(std::string value) {
    if (const auto known = codes.find(value)) return *known;
    const auto code = static_cast<std::uint32_t>(values.size() + 1);
    codes.add(value, code);
    values.push_back(std::move(value));
    return code;
  }
};

/// `key` is the field's.
std::vector<std::string> values_to_test(const DocumentFields& fields, const Document& document,
                                        const std::string& field, std::string_view key, bool is_date) {
  if (is_date) return document.date() == 0 ? std::vector<std::string>() : std::vector{std::to_string(document.date())};
  std::vector<std::string> values = fields.values(document, field);
  if (values.empty() && (key == "id" || key == "title"))
    values.emplace_back(key == "id" ? document.id() : document.title());
  return values;
}

}  // namespace

ValueGist ValueGist::of(std::string_view text) {
  ValueGist gist{hash_bytes(value_key(text))};
  const std::optional<TypedNumber> number = parse_typed_number(text);
  gist.is_number = number.has_value();
  if (!number) gist.date = clear_date(text);
  if (number && number->unit.empty() && number->doubtful == 0 && !is_code(text)) gist.plain = number->value;
  return gist;
}

FieldColumn::FieldColumn(const DocumentFields& fields, const std::string& field, const Context& context)
    : codes_(fields.corpus.size()), numbers_(fields, field) {
  const bool is_date = fields.is_date(field);
  const std::string key = field_key(field);

  // Each piece has codes of its own at first.
  std::vector<std::pair<ValueCodes, std::vector<Item>>> pieces((codes_.size() + kColumnPiece - 1) / kColumnPiece);
  parallel_for(context, {0, codes_.size()}, kColumnPiece, [&](Range documents) {
    auto& [own, later] = pieces[documents.begin / kColumnPiece];
    for (std::size_t d = documents.begin; d < documents.end; ++d) {
      for (std::string& value : values_to_test(fields, fields.corpus[d], field, key, is_date)) {
        const std::uint32_t code = own.add(std::move(value));
        (codes_[d] == 0 ? codes_[d] : later.emplace_back(Item{d, 0}).code) = code;
      }
    }
  });
  ValueCodes all;
  for (std::size_t p = 0; p < pieces.size(); ++p) {
    auto [own, later] = std::move(pieces[p]);
    std::vector<std::uint32_t> common{0};
    for (std::string& value : own.values) common.push_back(all.add(std::move(value)));
    for (std::size_t d = p * kColumnPiece; d < std::min((p + 1) * kColumnPiece, codes_.size()); ++d)
      codes_[d] = common[codes_[d]];
    for (const auto [document, code] : later) later_items_.push_back({document, common[code]});
  }
  values_ = std::move(all.values);

  gists_.resize(size());
  parallel_for(context, {0, size()}, kColumnPiece, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i)
      gists_[i] = is_date ? ValueGist{.date = std::stoi(values_[i])} : ValueGist::of(values_[i]);
  });
}

DocumentSet FieldColumn::documents_with(FunctionRef<bool(std::size_t)> passes, const Context& context) const {
  std::vector<std::uint8_t> passed(size() + 1);  // by code
  parallel_for(context, {0, size()}, kColumnPiece, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) passed[i + 1] = passes(i) ? 1 : 0;
  });
  DocumentSet found = DocumentSet::of(codes_.size(), [&](std::size_t d) { return passed[codes_[d]]; });
  for (const auto [document, code] : later_items_) found.add(document, passed[code] != 0);
  return found;
}

}  // namespace topicsmith
