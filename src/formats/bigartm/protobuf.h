#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/formats/options.h"

namespace topicsmith {

/// The fields of one protobuf message, read on request. Repeated numbers may be packed or not. Whatever is malformed
/// throws an InputError for the file. The bytes and the place must outlive it.
class Message {
 public:
  Message(std::string_view bytes, const SourceLine& place) : bytes_(bytes), place_(place) {}

  [[nodiscard]] std::vector<std::string_view> strings(std::uint32_t field) const;
  [[nodiscard]] std::vector<std::int64_t> integers(std::uint32_t field) const;
  [[nodiscard]] std::vector<float> floats(std::uint32_t field) const;
  /// Strings as UTF-8, from the encoding that the options name, and unescaped.
  [[nodiscard]] std::vector<std::string> names(std::uint32_t field, const InputOptions& options) const;

  /// Throws unless the condition holds.
  void require(bool condition, std::string_view what) const;

 private:
  std::string_view bytes_;
  const SourceLine& place_;
};

}  // namespace topicsmith
