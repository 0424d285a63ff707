#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "topicsmith/formats/streams/source.h"

struct archive;

namespace topicsmith {

/// libarchive, reading a zip or tar file from its first entry to its last.
class Archive : public ByteStream {
 public:
  struct Entry {
    std::string path;
    bool is_file;
    bool is_folder;
  };

  /// A tar file. The bytes must outlive it.
  Archive(ByteStream& tar, std::string name);
  /// A zip file, whose true list of entries is at its end. So it must have `read_at`.
  explicit Archive(Source zip);

  std::optional<Entry> next_entry();
  /// Of the current entry.
  std::optional<std::string_view> next() override;

 private:
  void open();
  std::string_view read_packed();
  [[noreturn]] void fail(const char* cause = nullptr) const;

  std::string name_;
  ByteStream* tar_ = nullptr;
  Source zip_;
  std::uint64_t position_ = 0;  // in the zip
  std::string packed_;          // the last piece of it
  std::exception_ptr failure_;  // of reading; it must not pass through C code
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::string buffer_;
};

}  // namespace topicsmith
