#pragma once

#include <optional>

namespace topicsmith {

/// Gives one item after another, and nothing at the end.
template <class T>
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  virtual std::optional<T> next() = 0;
};

}  // namespace topicsmith
