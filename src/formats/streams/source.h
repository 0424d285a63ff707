#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "topicsmith/formats/options.h"

namespace topicsmith {

inline constexpr std::size_t kPieceBytes = std::size_t{1} << 18;

/// Pieces of kPieceBytes, but for the last. Each is valid until the next call, and none is empty.
using ByteStream = Stream<std::string_view>;

/// Fills `bytes` from an offset.
using ReadAt = std::function<void(std::uint64_t offset, std::span<char> bytes)>;

/// A file on disk, in an archive or in memory. It can be opened more than once.
struct Source {
  std::string name;                   // for messages
  std::string path;                   // within its folder or archive, or else its own name
  std::optional<std::uint64_t> size;  // unknown for a pipe
  std::function<std::unique_ptr<ByteStream>()> open;
  bool on_disk = false;  // then `name` is its path
  ReadAt read_at;        // if it is in memory or in scratch

  /// In lower case, without its folders or an ending such as .gz.
  [[nodiscard]] std::string file_name() const;
  /// Of that, without the dot.
  [[nodiscard]] std::string extension() const;
};

/// The path "-" is standard input. Only the start of a pipe can be read twice.
Source file_source(const std::string& path, const Context& context);

Source memory_source(std::string name, std::string bytes);

/// Bytes that can be read at any place, under the names of `file`.
Source stored_source(const Source& file, std::uint64_t size, const ReadAt& read);

}  // namespace topicsmith
