#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "topicsmith/corpus/record.h"

namespace topicsmith {

/// Which fields of a table mean what.
struct FieldRoles {
  std::vector<std::string> text;  // "title" is always read
  std::optional<std::string> id;  // none means "id"
  std::vector<std::string> modalities;
  bool id_required = false;  // otherwise a document without one gets its number
};

/// Reads the lines of one JSON Lines file: an object on each.
class JsonLinesParser {
 public:
  explicit JsonLinesParser(FieldRoles roles);
  JsonLinesParser(const JsonLinesParser&) = delete;
  JsonLinesParser& operator=(const JsonLinesParser&) = delete;
  ~JsonLinesParser();

  Record parse(std::string_view line, const SourceLine& place);

  /// The fields seen so far, in order of first appearance.
  [[nodiscard]] const std::vector<std::string>& field_names() const { return field_names_; }

  /// The documents so far that had none of the text fields, and the first of them.
  [[nodiscard]] std::pair<std::uint64_t, SourceLine> without_text() const { return without_text_; }

 private:
  void note_field(std::string_view name);

  struct Json;
  std::unique_ptr<Json> json_;
  FieldRoles roles_;
  std::vector<std::string> field_names_;
  std::pair<std::uint64_t, SourceLine> without_text_;
};

}  // namespace topicsmith
