#include "topicsmith/search/field_codes.h"

#include <utility>

#include "topicsmith/formats/tables/row.h"

namespace topicsmith {
namespace {

constexpr std::size_t kCodesAtOnce = 1 << 14;

/// Rows of one segment, which are one group if it has pages.
struct FieldStretch {
  std::size_t piece;
  std::size_t group;
  Range rows;
};

std::vector<FieldStretch> field_stretches(const Corpus& corpus) {
  std::vector<FieldStretch> stretches;
  for (std::size_t piece = 0; piece < corpus.segments().size(); ++piece) {
    const std::size_t size = corpus.segments()[piece].size();
    const FieldPages* stored = corpus.segments()[piece].field_pages();
    for (std::size_t group = 0, first = 0; first < size; ++group, first = stretches.back().rows.end) {
      std::size_t end = std::min(first + kCodesAtOnce, size);
      if (stored != nullptr) end = group + 1 < stored->groups.size() ? stored->groups[group + 1].first_row : size;
      stretches.push_back({piece, group, {first, end}});
    }
  }
  return stretches;
}

/// Its items are numbered by the segment's rows.
FieldPage read_given_values(const DocumentFields& fields, const std::string& field, const FieldStretch& stretch) {
  const CorpusSegment& segment = fields.corpus.segments()[stretch.piece];
  if (!fields.modality_of(field) && segment.field_pages() != nullptr) {
    if (auto page = read_field_page(*segment.field_pages(), stretch.group, field)) return std::move(*page);
  }
  FieldPageBuilder builder;
  for (std::size_t row = stretch.rows.begin; row < stretch.rows.end; ++row) {
    if (!fields.corpus.rows().document_at({stretch.piece, row})) continue;
    for (const std::string& value : fields.values({segment, row}, field)) builder.add(row, value);
  }
  return std::move(builder.page);
}

FieldPage read_own_dates(const CorpusSegment& segment, Range rows) {
  FieldPageBuilder builder;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    if (const Date date = Document(segment, row).date(); date != 0) builder.add(row, std::to_string(date));
  }
  return std::move(builder.page);
}

/// Gives each row that has no value its id, or else its title.
FieldPage with_own_names(const FieldPage& given, const CorpusSegment& segment, Range rows, bool ids) {
  FieldPageBuilder builder;
  auto item = given.items.begin();
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    const Document document(segment, row);
    if (item == given.items.end() || item->document != row)
      builder.add(row, ids ? std::string(document.id()) : document.title());
    for (; item != given.items.end() && item->document == row; ++item) builder.add(row, given.values[item->value]);
  }
  return std::move(builder.page);
}

}  // namespace

FieldCodes::FieldCodes(const DocumentFields& fields, const std::string& field, Own own, const Context& context)
    : codes_(fields.corpus.size()) {
  const std::string key = own == Own::kIncluded ? field_key(field) : "";
  const bool is_date = own == Own::kIncluded && fields.is_date(field);
  const std::vector<FieldStretch> stretches = field_stretches(fields.corpus);
  std::vector<std::pair<FieldStretch, FieldPage>> slots(thread_count() + 1);
  std::size_t next = 0;
  StringTable known;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        context.check();
        if (next == stretches.size()) return false;
        slots[slot].first = stretches[next++];
        return true;
      },
      [&](std::size_t slot) {
        auto& [stretch, page] = slots[slot];
        const CorpusSegment& segment = fields.corpus.segments()[stretch.piece];
        page = is_date ? read_own_dates(segment, stretch.rows) : read_given_values(fields, field, stretch);
        if (!is_date && (key == "id" || key == "title"))
          page = with_own_names(page, segment, stretch.rows, key == "id");
        page.items.resize(fields.corpus.rows().renumber(stretch.piece, std::span(page.items)).size());
      },
      [&](std::size_t slot) { take(std::move(slots[slot].second), known); });
}

// A value that only removed documents have is never reached.
void FieldCodes::take(FieldPage page, StringTable& known) {
  std::vector<std::optional<std::uint32_t>> indexes(page.values.size());
  for (const auto [document, value] : page.items) {
    std::optional<std::uint32_t>& found = indexes[value];
    if (!found) found = known.find(page.values[value]);
    const std::uint32_t index = found.value_or(size());
    if (index == size()) {
      known.add(values_.emplace_back(std::move(page.values[value])), index);
      uses_.push_back(0);
      found = index;
    }
    ++uses_[index];
    if (codes_[document] == 0) {
      codes_[document] = index + 1;
    } else {
      later_items_.push_back({document, index});
    }
  }
}

DocumentSet FieldCodes::documents_with(FunctionRef<bool(std::size_t)> passes, const Context& context) const {
  std::vector<std::uint8_t> passed(size() + 1);  // by code
  parallel_for(context, {0, size()}, kCodesAtOnce, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) passed[i + 1] = passes(i) ? 1 : 0;
  });
  DocumentSet found = DocumentSet::of(codes_.size(), [&](std::size_t d) { return passed[codes_[d]]; });
  for (const auto [document, value] : later_items_) found.add(document, passed[value + 1] != 0);
  return found;
}

}  // namespace topicsmith
