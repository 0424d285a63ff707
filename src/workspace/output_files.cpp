#include "topicsmith/workspace/output_files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "topicsmith/base/file.h"

namespace topicsmith {
namespace {

void write_file(const OutputFile& output, const std::filesystem::path& path, const Context& context) {
  const File file(path, O_WRONLY | O_CREAT | O_EXCL);
  file.write(output.header);
  std::vector<std::pair<Range, std::string>> slots(2 * thread_count());
  std::size_t next = 0;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        context.report("Writing " + output.name, ratio(next, output.rows));
        slots[slot].first = {next, std::min(next + output.grain, output.rows)};
        next = slots[slot].first.end;
        return slots[slot].first.size() > 0;
      },
      [&](std::size_t slot) { slots[slot].second = output.text_of(slots[slot].first); },
      [&](std::size_t slot) { file.write(slots[slot].second); });
  file.sync();
}

}  // namespace

std::vector<std::string> write_files(std::span<const OutputFile> files, const std::filesystem::path& folder,
                                     bool replace, const Context& context) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  for (const OutputFile& file : files) {
    paths.push_back(folder / file.name);
    if (fs::exists(paths.back()) && !replace)
      throw Error(paths.back() + " exists. Name another folder, or add --force to replace it");
  }
  fs::create_directories(folder);
  const auto draft = [](const std::string& path) { return fmt::format("{}.{}.partial", path, getpid()); };
  try {
    for (std::size_t i = 0; i < files.size(); ++i) write_file(files[i], draft(paths[i]), context);
    for (const std::string& path : paths) fs::rename(draft(path), path);
  } catch (...) {
    std::error_code ignored;
    for (const std::string& path : paths) fs::remove(draft(path), ignored);
    throw;
  }
  return paths;
}

}  // namespace topicsmith
