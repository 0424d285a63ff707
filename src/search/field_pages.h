#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/string_table.h"
#include "topicsmith/corpus/segment.h"

// A segment's fields by column, so that one field of all its documents is read without parsing their JSON.
namespace topicsmith {

/// One field of some documents.
struct FieldPage {
  struct Item {
    std::uint32_t document;
    std::uint32_t value;
  };

  std::vector<std::string> values;
  std::vector<Item> items;  // by document, and within a list in its order
};

/// Gives a page each of its values once.
class FieldPageBuilder {
 public:
  void add(std::size_t document, std::string_view value);

  FieldPage page;

 private:
  StringTable known_;
};

struct FieldPageSizes {
  std::size_t least_documents = 1000;  // in a segment; the JSON of fewer is parsed in a millisecond
  std::size_t group_documents = 1 << 14;
  std::size_t group_bytes = 16 << 20;  // of JSON
};

/// Adds them to the finished segment in this folder, unless it is small or has no fields.
void write_field_pages(const std::filesystem::path& folder, const Context& context, const FieldPageSizes& sizes = {});

/// What json_field_values() gives for the rows of a group, whose items are numbered by the segment's rows. Nothing if
/// only the JSON can tell: where the values are long texts, or two fields differ only in letter case.
std::optional<FieldPage> read_field_page(const FieldPages& stored, std::size_t group, std::string_view field);

}  // namespace topicsmith
