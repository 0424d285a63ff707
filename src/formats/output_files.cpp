#include "topicsmith/formats/output_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/file.h"
#include "topicsmith/base/system/permissions.h"
#include "topicsmith/base/system/process.h"
#include "topicsmith/corpus/ordered_sweep.h"
#include "topicsmith/formats/workspace_files.h"

namespace topicsmith {
namespace {

constexpr std::string_view kDraftEnding = ".partial";

std::string draft_path(const std::string& path) { return fmt::format("{}.{}{}", path, process_id(), kDraftEnding); }

/// Those of killed commands. One may bear this process's own id, since in a container every run gets the same.
void remove_abandoned_drafts(std::span<const OutputFile> files, const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() != kDraftEnding) continue;
    const std::filesystem::path name = entry.path().stem();  // phi.csv.1234
    const auto number = parse_count(trim(name.extension().native(), "."));
    if (!number || std::ranges::count(files, name.stem().native(), &OutputFile::name) == 0) continue;
    if (*number == process_id() || !process_exists(*number)) std::filesystem::remove(entry.path(), ignored);
  }
}

void write_rows(const OutputFile& output, const File& file, const Context& context) {
  file.write(output.header);
  for_pieces_in_order<std::string>(
      {0, output.rows}, output.grain,
      [&](std::size_t row) { context.report("Writing " + output.name, ratio(row, output.rows)); },
      [&](Range rows, std::string& text) { text = output.text_of(rows); },
      [&](const std::string& text) { file.write(text); });
}

void write_draft(const OutputFile& output, const std::string& path, const Context& context) {
  const File file(draft_path(path), File::Mode::kCreate);
  take_permissions(file.path(), path, /*stays_writable=*/true);
  if (output.write) {
    output.write(file.path());
  } else {
    write_rows(output, file, context);
  }
  take_permissions(file.path(), path, /*stays_writable=*/false);
  file.sync();
}

}  // namespace

void check_output(const std::filesystem::path& path, bool replace) {
  refuse_workspace_file(path);
  if (!replace && std::filesystem::exists(path))
    throw Error(path.native() + " exists. Name another place, or add ‹force=true› to replace it");
}

std::vector<std::string> write_files(std::span<const OutputFile> files, const std::filesystem::path& folder,
                                     bool replace, const Context& context) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  for (const OutputFile& file : files) {
    paths.push_back(folder / file.name);
    check_output(paths.back(), replace);
  }
  fs::create_directories(folder);
  remove_abandoned_drafts(files, folder);
  try {
    for (std::size_t i = 0; i < files.size(); ++i) write_draft(files[i], paths[i], context);
    // A kill between the renames must not leave one model's Φ beside another's Θ. The first is replaced in one step.
    for (std::size_t i = 1; i < paths.size(); ++i) fs::remove(paths[i]);
    for (const std::string& path : paths) fs::rename(draft_path(path), path);
  } catch (...) {
    std::error_code ignored;
    for (const std::string& path : paths) fs::remove(draft_path(path), ignored);
    throw;
  }
  return paths;
}

}  // namespace topicsmith
