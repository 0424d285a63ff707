#include "topicsmith/model/checkpoints.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/base/checked_file.h"

namespace topicsmith {

Checkpoints::Checkpoints(std::filesystem::path folder, std::uint64_t key, std::chrono::duration<double> interval)
    : folder_(std::move(folder)), key_(fmt::format("{:016x}", key)), interval_(interval) {}

std::filesystem::path Checkpoints::file_of(std::size_t level) const {
  return folder_ / fmt::format("{}-level-{}", key_, level + 1);
}

bool Checkpoints::restore(std::size_t level, State state, const Context& context) {
  if (!std::filesystem::exists(file_of(level))) return false;
  std::optional<CheckedFile> file;
  try {
    file.emplace(file_of(level)).verify(context);
  } catch (const DamageError&) {
    return false;  // training from the start gives the same model
  }
  std::uint64_t offset = 0;
  const auto read = [&](std::span<char> bytes) {
    file->read(std::exchange(offset, offset + bytes.size()), bytes.size()).copy(bytes.data(), bytes.size());
  };
  state(Transfer(read));
  in_use_ = true;
  return true;
}

void Checkpoints::offer(std::size_t level, bool is_last_pass, State state, const Context& context) {
  if (std::chrono::steady_clock::now() - last_ < interval_ && !(is_last_pass && in_use_)) return;
  in_use_ = true;
  std::filesystem::create_directories(folder_);
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder_)) {
    if (!entry.path().filename().native().starts_with(key_))
      std::filesystem::remove_all(entry.path());  // of another run
  }
  const std::filesystem::path unfinished = folder_ / "unfinished";
  try {
    CheckedWriter file(unfinished);
    const auto write = [&](std::span<char> bytes) {
      context.check();
      file.write({bytes.data(), bytes.size()});
    };
    state(Transfer(write));
    file.finish();
  } catch (...) {
    std::filesystem::remove(unfinished);  // it may be what has filled the disk
    throw;
  }
  std::filesystem::rename(unfinished, file_of(level));
  last_ = std::chrono::steady_clock::now();
}

}  // namespace topicsmith
