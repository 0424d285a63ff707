#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/record.h"

namespace topicsmith {

/// Which fields of a table mean what.
struct FieldRoles {
  std::vector<std::string> text;  // none means "text"; "title" is always read
  std::optional<std::string> id;  // none means "id" where there is one
  std::vector<std::string> modalities;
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

 private:
  void note_field(std::string_view name);

  struct Json;
  std::unique_ptr<Json> json_;
  FieldRoles roles_;
  std::vector<std::string> field_names_;
};

}  // namespace topicsmith
