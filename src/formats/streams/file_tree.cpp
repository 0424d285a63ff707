#include "topicsmith/formats/streams/file_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/scratch.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/workspace_names.h"
#include "topicsmith/formats/streams/archive.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/formats/streams/zip_names.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

void remove_common_folder(std::span<Source> sorted) {
  if (sorted.empty()) return;
  const std::string folder = sorted.front().path.substr(0, sorted.front().path.find('/') + 1);
  if (!sorted.back().path.starts_with(folder)) return;
  for (Source& file : sorted) file.path.erase(0, folder.size());
}

}  // namespace

std::string as_utf8(std::string_view name) {
  std::string text;
  for_each_character(name, [&](std::string_view bytes, std::int32_t character) {
    for (const char byte : bytes) {
      text += character >= 0 ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  });
  return composed(text);
}

bool is_hidden_name(std::string_view name) {
  return name.starts_with('.') || name.starts_with("~$") || is_one_of(name, "__MACOSX Thumbs.db desktop.ini");
}

bool is_archive(std::string_view start) {
  constexpr std::size_t kTarMark = 257;
  const bool is_tar =
      start.size() > kTarMark && start.substr(kTarMark).starts_with("ustar") && start[kTarMark - 1] == 0;
  return is_tar || start.starts_with("PK\3\4") || start.starts_with("PK\5\6");
}

std::vector<Source> list_folder(const std::string& folder, Reading& reading) {
  namespace fs = std::filesystem;
  std::vector<Source> files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    reading.context.check();
    const fs::path& path = entry->path();
    std::error_code ignored;
    if (is_hidden_name(path.filename().native()) ||
        (entry->is_directory(ignored) && fs::exists(path / kCatalogueFile))) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored)) {
      files.push_back(file_source(path, reading.context));
      files.back().path = as_utf8((path.lexically_relative(folder).parent_path() / files.back().path).native());
    } else if (entry->is_symlink() || !entry->is_directory()) {
      ++reading.skipped["link or device"];
    }
  }
  std::ranges::sort(files, {}, &Source::path);
  return files;
}

std::vector<Source> list_archive(const Source& archive, Reading& reading) {
  ByteReader bytes(archive, reading);
  const bool is_zip = bytes.peek().starts_with("PK\3\4") || bytes.peek().starts_with("PK\5\6");
  const auto entries =
      is_zip ? std::make_unique<Archive>(seekable(archive, reading)) : std::make_unique<Archive>(bytes, archive.name);
  const auto scratch = std::make_shared<Scratch>(reading.options.scratch_folder);
  const std::uint64_t start = reading.bytes;
  std::vector<Source> files;
  std::vector<std::string> paths;
  while (const auto entry = entries->next_entry()) {
    std::vector<std::string> names;
    for (const std::string_view name : split(entry->path, "/")) {
      if (name != "." && name != "..") names.emplace_back(name);
    }
    if (entry->is_folder || std::ranges::any_of(names, is_hidden_name)) continue;
    if (!entry->is_file) {
      ++reading.skipped["link or device"];
      continue;
    }
    const Source file{.path = paths.emplace_back(join(names, "/"))};
    const std::uint64_t offset = scratch->size();
    while (const auto piece = entries->next()) {
      reading.context.check();
      const bool is_foreign = scratch->size() == offset && foreign_kind(file, *piece);
      scratch->append(*piece);
      if (is_foreign) break;  // its start is enough to tell
      if (scratch->size() > kMaxItemBytes + kMaxPackingRatio * archive.size.value_or(reading.bytes - start)) {
        refuse_overpacked(archive.name);
      }
    }
    const ReadAt read = [scratch, offset](std::uint64_t at, std::span<char> to) { scratch->read(offset + at, to); };
    files.push_back(stored_source(file, scratch->size() - offset, read));
  }
  while (!is_zip && bytes.next()) {  // a checksum may follow the last entry
  }
  if (is_zip) decode_zip_names(paths, archive.name, reading);
  for (std::size_t i = 0; i < files.size(); ++i) {
    files[i].path = as_utf8(paths[i]);
    files[i].name = archive.name + "/" + files[i].path;
  }
  std::ranges::stable_sort(files, {}, &Source::path);
  remove_common_folder(files);
  return files;
}

}  // namespace topicsmith
