#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "topicsmith/formats/streams/source.h"

struct archive;

namespace topicsmith {

/// libarchive, reading a zip or tar file, or one stream of zstd, xz or bzip2.
class Archive : public ByteStream {
 public:
  enum class Kind : std::uint8_t { kZipOrTar, kCompressed };
  struct Entry {
    std::string path;
    bool is_file;
    bool is_folder;
  };

  /// The bytes must outlive it.
  Archive(ByteStream& bytes, std::string name, Kind kind);
  /// A zip file's true list of entries is at its end, which only a file on disk can give first.
  explicit Archive(std::string zip_path);

  std::optional<Entry> next_entry();
  /// Of the current entry.
  std::optional<std::string_view> next() override;

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  ByteStream* bytes_ = nullptr;
  std::exception_ptr failure_;  // of `bytes_`; it must not pass through C code
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::string buffer_;
};

}  // namespace topicsmith
