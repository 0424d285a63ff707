#include "uploads.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "own_folder.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/workspace_files.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::server {
namespace {

namespace fs = std::filesystem;

/// Windows allows 255 letters, and Linux only as many bytes.
std::string short_enough(const fs::path& name) {
  if (name.native().size() <= 240) return name;
  return fmt::format("{}{}", utf8_prefix(name.stem().native(), 220), utf8_prefix(name.extension().native(), 16));
}

/// "a (2).csv.gz", which is still told by its endings.
fs::path numbered(const fs::path& path, int number) {
  std::string name = path.filename();
  const bool is_packed = is_one_of(ascii_lower(path.extension().native()), ".gz .zst .zstd .xz .bz2");
  name.insert((is_packed ? path.stem().stem() : path.stem()).native().size(), fmt::format(" ({})", number));
  return path.parent_path() / name;
}

bool have_same_bytes(const fs::path& first, const fs::path& second) {
  if (fs::file_size(first) != fs::file_size(second)) return false;
  std::ifstream one(first, std::ios::binary);
  std::ifstream other(second, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

/// No request makes a link. One that came with a copied workspace could lead out of it, so it is removed.
void count_files(const fs::directory_entry& item, Uploads::Entry& entry) {
  const fs::file_status status = item.symlink_status();
  if (fs::is_directory(status)) {
    for (const fs::directory_entry& inner : fs::directory_iterator(item.path())) count_files(inner, entry);
  } else if (fs::is_regular_file(status)) {
    ++entry.files;
    entry.bytes += item.file_size();
  } else {
    fs::remove(item.path());
  }
}

[[noreturn]] void refuse_for_room(const fs::path& name, std::string_view cause) {
  throw Refusal(507, fmt::format("there is no room for {} on the workspace's disk ({}). Free some, and add it again",
                                 quote(name.native()), cause));
}

}  // namespace

fs::path checked_path(std::string_view name) {
  bool is_plain = !name.starts_with('/') && !name.ends_with('/') && !name.empty() && name.size() <= 2000;
  for_each_character(name, [&](std::string_view, std::int32_t character) { is_plain = is_plain && character >= ' '; });
  fs::path path;
  for (const std::string_view step : split(name, "/")) {
    is_plain = is_plain && step != "." && step != "..";
    path /= short_enough(step);
  }
  if (!is_plain)
    throw UsageError(quote(name) + " cannot be a name here: it must be plain text, and stay in its folder");
  return path;
}

class Uploads::Receiver : public BodySink {
 public:
  Receiver(Uploads& uploads, fs::path name) : uploads_(uploads), name_(std::move(name)), partial_(uploads.root_) {
    ++uploads_.arriving_;
  }
  ~Receiver() override { --uploads_.arriving_; }

  void write(std::string_view bytes) override {
    try {
      partial_.file().write(bytes);
    } catch (const Error& error) {
      const std::string_view message = error.what();
      refuse_for_room(name_, trim(message.substr(message.rfind(':') + 1)));
    }
    bytes_ += bytes.size();
  }

  Response finish() override {
    const fs::path name = uploads_.place(partial_, name_);
    return {200, fmt::format(R"({{"name":{},"bytes":{}}})", display_string(name.native()), bytes_)};
  }

 private:
  Uploads& uploads_;
  fs::path name_;
  PartialFile partial_;
  std::uint64_t bytes_ = 0;
};

fs::path Uploads::folder() const { return own_folder(root_, kUploadsFolder); }

void Uploads::require_unused() const {
  if (is_in_use_) throw Refusal(409, "the files are being read. Wait for that to end, or cancel it");
}

std::shared_ptr<BodySink> Uploads::receive(std::string_view name, std::uint64_t expected_bytes) {
  const fs::path path = checked_path(name);
  require_unused();
  auto receiver = std::make_shared<Receiver>(*this, path);
  // Some file systems tell no sizes.
  if (const fs::space_info space = fs::space(root_); space.capacity > 0 && space.available < expected_bytes)
    refuse_for_room(path, fmt::format("it has {} MB, and {} MB are free", expected_bytes >> 20, space.available >> 20));
  return receiver;
}

fs::path Uploads::place(const PartialFile& partial, const fs::path& name) const {
  const std::scoped_lock lock(mutex_);
  require_unused();
  const fs::path top = make_own_folder(root_, kUploadsFolder);
  fs::path parent = top;
  for (const fs::path& step : name.parent_path()) {
    const fs::file_status status = fs::symlink_status(parent /= step);
    if (fs::exists(status) && !fs::is_directory(status))
      throw Refusal(409, quote(step.native()) + " is already the name of a file. Take that one out first");
    fs::create_directory(parent);
  }
  for (int number = 1;; ++number) {
    fs::path free = number == 1 ? name : numbered(name, number);
    const fs::file_status status = fs::symlink_status(top / free);
    if (!fs::exists(status)) partial.move_to(top / free);
    if (!fs::exists(status) || (fs::is_regular_file(status) && have_same_bytes(partial.file().path(), top / free)))
      return free;
  }
}

std::vector<Uploads::Entry> Uploads::entries() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Entry> entries;
  std::error_code absent;
  for (const fs::directory_entry& item : fs::directory_iterator(folder(), absent)) {
    Entry entry{item.path().filename(), item.is_directory(absent)};
    count_files(item, entry);
    if (entry.files > 0) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}

void Uploads::discard(const std::vector<std::string>& names) {
  const std::vector<Entry> all = entries();
  const std::scoped_lock lock(mutex_);
  require_unused();
  for (const std::string& name : names) {
    if (std::ranges::binary_search(all, name, {}, &Entry::name)) fs::remove_all(folder() / name);
  }
}

void Uploads::consume(FunctionRef<std::vector<std::string>()> import) {
  std::unique_lock lock(mutex_);
  if (arriving_ > 0) throw Refusal(409, "some files are still on their way. Wait for them, or stop them");
  is_in_use_ = true;
  lock.unlock();
  try {
    const std::vector<std::string> names = import();
    lock.lock();
    std::error_code ignored;  // the import has succeeded all the same
    for (const std::string& name : names) fs::remove_all(folder() / name, ignored);
  } catch (...) {
    is_in_use_ = false;
    throw;
  }
  is_in_use_ = false;
}

}  // namespace topicsmith::server
