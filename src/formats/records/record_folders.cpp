#include "topicsmith/formats/records/record_folders.h"

#include <algorithm>
#include <map>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/recognition.h"
#include "topicsmith/formats/records/chat.h"
#include "topicsmith/formats/records/mail.h"
#include "topicsmith/formats/records/reference.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/formats/streams/line_reader.h"

namespace topicsmith {
namespace {

bool marks_export(const Source& file) {
  const std::string_view name = std::string_view(file.path).substr(file.path.rfind('/') + 1);
  return name == "result.json" || name == "users.json" || (name.starts_with("tweet") && name.ends_with(".js"));
}

bool is_single_message(const Source& file) {
  return ascii_lower(file.path).find(".eml") != std::string::npos && is_one_of(file.extension(), "eml emlx");
}

/// By the content of a file whose name leaves that open.
std::optional<InputFormat> format_of_records(const Source& file, const Reading& reading) {
  const std::string extension = file.extension();
  const bool is_told =
      find_document_format(file) != nullptr || format_by_name(file) || foreign_kind(file, "") || extension == "js";
  if (is_told && !is_one_of(extension, "txt text json") && !marks_export(file)) return std::nullopt;
  try {
    Reading own = reading.aside();
    ByteReader bytes(file, own);
    const LineReader text(file, own);
    const FileStart start{file, reading.options, bytes.peek(), text.head_lines(), trim_spaces(text.head_lines())};
    if (is_mail(start)) return InputFormat::kMail;
    if (is_chat(start)) return InputFormat::kChat;
    if (start.trimmed.starts_with("PT\tAU\t")) return InputFormat::kCsv;  // Web of Science's, which it names .txt
    return is_references(start) ? std::optional(InputFormat::kReferences) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // whatever reads it next says what is wrong
  }
}

/// A folder of many texts is not opened twice for nothing, so only some of its files are looked at.
bool sample_has_records(std::span<const Source> files, const Reading& reading) {
  constexpr std::size_t kSampled = 40;
  const std::size_t count = std::min(files.size(), kSampled);
  for (std::size_t i = 0; i < count; ++i) {
    if (format_of_records(files[i * files.size() / count], reading)) return true;
  }
  return std::ranges::any_of(files, [&](const Source& file) {
    return (marks_export(file) || file.path.ends_with("_chat.txt") ||
            file.path.find("WhatsApp") != std::string::npos) &&
           format_of_records(file, reading);
  });
}

}  // namespace

std::vector<InputPart> take_record_files(std::vector<Source>& files, Reading& reading) {
  const bool by_content = sample_has_records(files, reading);
  if (!by_content && std::ranges::none_of(files, is_single_message)) return {};
  const bool is_marked = std::ranges::any_of(files, marks_export);
  bool is_export = false;
  std::map<InputFormat, std::vector<Source>> found;
  std::vector<Source> others;
  for (Source& file : files) {
    std::optional<InputFormat> format;
    if (format_by_name(file) == InputFormat::kMail) format = InputFormat::kMail;
    if (!format && by_content) format = format_of_records(file, reading);
    is_export = is_export || (is_marked && format == InputFormat::kChat && file.extension().starts_with("js"));
    (format ? found[*format] : others).push_back(std::move(file));
  }
  if (is_export) {
    for (Source& file : std::exchange(others, {})) {
      if (file.file_name() == "users.json") {
        found[InputFormat::kChat].push_back(std::move(file));
      } else {
        ++reading.skipped["beside a chat's messages"];
      }
    }
  }
  files = std::move(others);
  std::vector<InputPart> parts;
  for (auto& [format, own] : found) parts.push_back({format, std::move(own)});
  return parts;
}

}  // namespace topicsmith
