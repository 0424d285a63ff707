#include "download.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/mapped_file.h"
#include "topicsmith/base/system/process.h"

namespace topicsmith::server {
namespace {

namespace fs = std::filesystem;

/// Empty for any other ending.
std::string_view media_type(const fs::path& name) {
  constexpr auto kTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".csv", "text/csv; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".jsonl", "application/jsonl"},
      {".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
  });
  for (const auto& [ending, type] : kTypes) {
    if (name.extension() == ending) return type;
  }
  return "";
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    encoded += byte < 0x80 && std::isalnum(byte) != 0 ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

class PrivateFolder {
 public:
  PrivateFolder() {
    if (!fs::create_directory(path_)) throw Error(path_.native() + " exists");
    fs::permissions(path_, fs::perms::owner_all);
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_ = fs::temp_directory_path() / fmt::format("topicsmith-{:016x}", secret_bits());
};

}  // namespace

bool is_download(const std::string& name) {
  const auto is_output = [](const Option& option) { return option.name == "path" && option.flag.starts_with("-o,"); };
  return !media_type(name).empty() &&
         std::ranges::any_of(prepare_call(find_operation(fs::path(name).stem().native()))->options.all(), is_output);
}

Response download(Service& service, Front front, const std::string& name, const std::string& arguments,
                  const Context& context) {
  const std::unique_ptr<PreparedCall> call = prepare_call(find_operation(fs::path(name).stem().native()));
  call->options["path"].required = false;
  set_from_json(call->options, arguments, {.may_name_files = false});
  const PrivateFolder folder;
  set_from_typed(call->options, {{"path", {folder.path() / name}}});
  std::vector<std::string> notes;
  const auto take_notes = [&](const Result& result) {
    for (const std::string& note : result.notes)
      notes.push_back(display_string(spell_options(note, speller_of(front))));
  };
  service.run(*call, take_notes, context);
  return {.type = std::string(media_type(name)),
          .headers = {{"Content-Disposition", "attachment; filename=\"" + name + "\""},
                      {"Topicsmith-Result", percent_encoded(R"({"notes":[)" + join(notes, ",") + "]}")}},
          .file = std::make_shared<const MappedFile>(folder.path() / name)};
}

}  // namespace topicsmith::server
