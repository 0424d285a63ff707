#pragma once

#include <cstring>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/error.h"
#include "topicsmith/base/hash.h"

namespace topicsmith {

/// Puts values and arrays into one string with a checksum, for Python's pickle and other processes.
class Packer {
 public:
  template <class T>
    requires std::is_arithmetic_v<T>
  Packer& add(T value) {
    return raw(&value, sizeof value);
  }
  template <std::ranges::contiguous_range Values>
  Packer& add(const Values& values) {
    return add(std::uint64_t{values.size()}).raw(values.data(), values.size() * sizeof(*values.data()));
  }
  [[nodiscard]] std::string finish() && { return std::move(add(hash_bytes(bytes_)).bytes_); }

 private:
  Packer& raw(const void* data, std::size_t size) {
    if (size > 0) bytes_.append(static_cast<const char*>(data), size);
    return *this;
  }

  std::string bytes_;
};

/// Gives them back in the same order. The bytes must outlive it.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes)
      : rest_(bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 8))) {
    const auto checksum = take<std::uint64_t>();
    rest_ = bytes.substr(0, bytes.size() - 8);
    if (checksum != hash_bytes(rest_)) refuse();
  }

  template <class T>
  T take() {
    T value{};
    if constexpr (std::is_arithmetic_v<T>) {
      copy(&value, sizeof value);
    } else {
      const auto size = take<std::uint64_t>();
      if (size > rest_.size()) refuse();
      value.resize(size);
      copy(value.data(), size * sizeof(*value.data()));
    }
    return value;
  }

  /// An array whose size is known.
  template <class T>
  void take_into(std::span<T> values) {
    if (take<std::uint64_t>() != values.size()) refuse();
    copy(values.data(), values.size_bytes());
  }

 private:
  [[noreturn]] static void refuse() { throw DamageError("the pickled object", "it is cut or altered"); }

  void copy(void* target, std::size_t size) {
    if (size > rest_.size()) refuse();
    if (size > 0) std::memcpy(target, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
};

}  // namespace topicsmith
