#include "kept_files.h"

#include <fstream>

#include "own_folder.h"
#include "topicsmith/base/error.h"
#include "workspace_state.h"

namespace topicsmith::server {

namespace fs = std::filesystem;

void KeptFiles::follow_erasure() {
  if (!unwritten_.empty() && state_of(root_).erased_at != erased_at_) unwritten_.clear();
}

std::map<std::string, std::uint64_t> KeptFiles::sizes() {
  follow_erasure();
  std::map<std::string, std::uint64_t> sizes;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(own_folder(root_, folder_), absent)) {
    const std::uint64_t bytes = entry.file_size(absent);
    if (!absent) sizes[entry.path().filename()] = bytes;
  }
  for (const auto& [name, text] : unwritten_) {
    sizes.erase(name);
    if (text) sizes[name] = text->size();
  }
  return sizes;
}

std::optional<std::string> KeptFiles::read(const std::string& name, bool only_first_line) {
  follow_erasure();
  const char end = only_first_line ? '\n' : '\0';
  if (const auto found = unwritten_.find(name); found != unwritten_.end())
    return found->second ? std::optional(found->second->substr(0, found->second->find(end))) : std::nullopt;
  const fs::path path = own_folder(root_, folder_) / name;
  if (std::error_code absent; !fs::is_regular_file(fs::symlink_status(path, absent))) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  std::string text;
  return std::getline(file, text, end) ? std::optional(std::move(text)) : std::nullopt;
}

void KeptFiles::write(const std::string& name, std::optional<std::string> text) {
  follow_erasure();
  try {
    if (text) {
      const PartialFile partial(root_);
      partial.file().write(*text);
      partial.file().sync();
      partial.move_to(make_own_folder(root_, folder_) / name);
    } else {
      fs::remove(own_folder(root_, folder_) / name);
    }
    unwritten_.erase(name);
  } catch (const std::runtime_error&) {
    erased_at_ = state_of(root_).erased_at;
    unwritten_[name] = std::move(text);
  }
}

}  // namespace topicsmith::server
