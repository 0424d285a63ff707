#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/parallel.h"

namespace topicsmith {

struct OutputFile {
  std::string name;
  std::string header;
  std::size_t rows = 0;
  std::function<std::string(Range rows)> text_of;           // called by many threads
  std::size_t grain = 256;                                  // rows
  std::function<void(const std::filesystem::path&)> write;  // in place of all that; it overwrites an empty file
};

struct ExportReport {
  std::vector<std::string> files;
  std::uint64_t empty_documents = 0;
};

/// Throws if the file may not be written, so that no long work is lost.
void check_output(const std::filesystem::path& path, bool replace);

/// Writes the files into a folder, and returns their paths. None appears or changes until all are written, and
/// old ones never stand beside new ones. A file that is replaced keeps its permissions.
std::vector<std::string> write_files(std::span<const OutputFile> files, const std::filesystem::path& folder,
                                     bool replace, const Context& context);

}  // namespace topicsmith
