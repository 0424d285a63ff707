#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/base/raw_bytes.h"

namespace topicsmith {

/// Writes values out, or reads them back. The same calls do both, so the two cannot disagree.
class Transfer {
 public:
  using Bytes = FunctionRef<void(std::span<char>)>;
  explicit Transfer(Bytes bytes) : bytes_(bytes) {}

  template <class T>
    requires std::is_arithmetic_v<T>
  void operator()(T& value) const {
    (*this)(std::span(&value, 1));
  }

  /// An array whose size both sides know.
  template <class T>
  void operator()(std::span<T> values) const {
    bytes_(writable_bytes(values));
  }

  template <class T>
  void operator()(std::vector<T>& values) const {
    std::uint64_t size = values.size();
    (*this)(size);
    values.resize(size);
    (*this)(std::span(values));
  }

 private:
  Bytes bytes_;
};

}  // namespace topicsmith
