#include "topicsmith/search/field_pages.h"

#include <utility>

#include "topicsmith/base/number_codes.h"
#include "topicsmith/formats/tables/json_rows.h"

namespace topicsmith {
namespace {

/// A page's values are not stored twice if they take more than this for each document that has any.
constexpr std::size_t kLongValueBytes = 200;

/// The fields of one group, on their way to its pages.
class GroupOfFields {
 public:
  void add(std::size_t row, const Cell& cell) {
    Field& field = fields_[number_of(cell.name)];
    if (std::exchange(field.last_row, row) == row) return;  // of two with one name, the first counts
    for (const std::string& value : cell.values) field.builder.add(row, value);
  }

  [[nodiscard]] TextBatch pages() const {
    std::string directory;
    for (const Field& field : fields_) put_text(field.key, directory);
    TextBatch batch;
    batch.add(directory);
    for (const Field& field : fields_) batch.add(field.has_two_names ? "" : pack(field.builder.page));
    batch.compress();
    return batch;
  }

 private:
  struct Field {
    std::string key;
    bool has_two_names = false;
    std::optional<std::size_t> last_row;
    FieldPageBuilder builder;
  };

  std::uint32_t number_of(const std::string& name) {
    if (const auto known = by_name_.find(name)) return *known;
    const std::string key = field_key(name);
    const std::uint32_t number = by_key_.find(key).value_or(fields_.size());
    if (number < fields_.size()) {
      fields_[number].has_two_names = true;
    } else {
      by_key_.add(key, number);
      fields_.push_back({key});
    }
    by_name_.add(name, number);
    return number;
  }

  static std::string pack(const FieldPage& page) {
    const std::vector<FieldPage::Item>& items = page.items;
    std::string bytes;
    put_number(page.values.size(), bytes);
    for (const std::string& value : page.values) put_text(value, bytes);
    if (bytes.size() > kLongValueBytes * (items.size() + 1)) return {};
    put_number(items.size(), bytes);
    if (items.empty()) return bytes;
    put_number(items[0].document, bytes);
    put_packed(items.size(), [&](std::size_t i) { return items[i].value; }, bytes);
    put_packed(items.size() - 1, [&](std::size_t i) { return items[i + 1].document - items[i].document; }, bytes);
    return bytes;
  }

  std::vector<Field> fields_;
  StringTable by_name_;
  StringTable by_key_;
};

FieldPage unpack_page(CodeReader bytes) {
  FieldPage page;
  for (std::uint64_t left = bytes.number(); left > 0; --left) page.values.emplace_back(bytes.text());
  std::vector<FieldPage::Item>& items = page.items;
  items.resize(bytes.number());
  if (items.empty()) return page;
  items[0].document = static_cast<std::uint32_t>(bytes.number());
  bytes.packed(items.size(), [&](std::size_t i, std::uint32_t value) { items[i].value = value; });
  bytes.packed(items.size() - 1,
               [&](std::size_t i, std::uint32_t gap) { items[i + 1].document = items[i].document + gap; });
  return page;
}

}  // namespace

void FieldPageBuilder::add(std::size_t document, std::string_view value) {
  const std::uint32_t number = known_.find(value).value_or(page.values.size());
  if (number == page.values.size()) known_.add(page.values.emplace_back(value), number);
  page.items.push_back({static_cast<std::uint32_t>(document), number});
}

void write_field_pages(const std::filesystem::path& folder, const Context& context, const FieldPageSizes& sizes) {
  const CorpusSegment segment(folder, /*with_phrases=*/false);
  if (segment.size() < sizes.least_documents || !segment.has_fields()) return;
  ColumnWriter<FieldPages::Group> groups(folder / FieldPages::kGroupsFile);
  TextListWriter pages(folder / FieldPages::kPagesFile);
  std::vector<std::pair<Range, TextBatch>> slots(thread_count() + 1);
  std::size_t next = 0;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        context.report("Storing fields", ratio(next, segment.size()));
        segment.release_counts();
        const std::size_t first = next;
        const std::size_t end = std::min(first + sizes.group_documents, segment.size());
        for (std::size_t bytes = 0; next < end && bytes < sizes.group_bytes;)
          bytes += Document(segment, next++).field_bytes();
        slots[slot].first = {first, next};
        return next > first;
      },
      [&](std::size_t slot) {
        auto& [rows, batch] = slots[slot];
        GroupOfFields group;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
          for (const Cell& cell : parse_json_object(Document(segment, row).fields()).cells) group.add(row, cell);
        }
        batch = group.pages();
      },
      [&](std::size_t slot) {
        groups.add({slots[slot].first.begin, pages.size()});
        pages.add(slots[slot].second);
      });
  groups.finish();
  pages.finish();
}

std::optional<FieldPage> read_field_page(const FieldPages& stored, std::size_t group, std::string_view field) {
  const std::string key = field_key(field);
  std::uint64_t page = stored.groups[group].first_page;
  const std::string directory = stored.pages[page];
  for (CodeReader keys(directory); !keys.empty();) {
    ++page;
    if (keys.text() != key) continue;
    const std::string bytes = stored.pages[page];
    return bytes.empty() ? std::nullopt : std::optional(unpack_page(CodeReader(bytes)));
  }
  return FieldPage();
}

}  // namespace topicsmith
