#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/string_map.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/json_lines.h"
#include "topicsmith/formats/line_reader.h"

namespace topicsmith {

enum class InputFormat : std::uint8_t { kJsonLines, kVowpalWabbit };

InputFormat parse_input_format(std::string_view name);

struct InputOptions {
  std::vector<std::string> paths;
  std::optional<InputFormat> format;  // by default from each file's name, or else its first line
  std::string encoding = "utf-8";
  FieldRoles fields;
  FieldRoles usual_fields;  // for a table, where `fields` names no text or no id
};

/// The documents of several files of one kind, each with an id of its own. One that has none gets its number.
class Input : public RecordSource {
 public:
  Input(InputOptions options, const Context& context);

  std::optional<Record> next() override;
  [[nodiscard]] std::optional<double> fraction_read() const override;

  [[nodiscard]] bool is_prose() const { return format_ == InputFormat::kJsonLines; }
  /// Once all is read.
  [[nodiscard]] bool has_field(std::string_view name) const;
  void require_field(const std::string& name, std::string_view advice) const;
  /// What was odd but could be read.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct FirstUse {
    std::size_t file;
    std::uint64_t line;
  };

  /// Opens the next file that is not empty.
  void open_file();
  [[nodiscard]] FieldRoles roles() const;
  void close_file();
  void assign_id(Record& record);

  InputOptions options_;
  Context context_;
  std::optional<InputFormat> format_;
  std::size_t file_ = 0;
  std::unique_ptr<LineReader> lines_;
  std::unique_ptr<JsonLinesParser> json_;
  std::vector<std::string> field_names_;
  std::optional<std::uint64_t> total_bytes_ = 0;
  std::uint64_t finished_bytes_ = 0;
  StringMap<FirstUse> ids_;
  std::uint64_t unnamed_ = 0;
  std::uint64_t renamed_ = 0;
  std::string first_repeat_;
  std::vector<std::string> notes_;
  bool noted_bar_ = false;
};

}  // namespace topicsmith
