#pragma once

#include <string>
#include <string_view>

#include "topicsmith/base/error.h"

namespace topicsmith {

/// A fault of one file that no option mends. Among several files that one is skipped, and counted under `kind`.
class UnreadableFile : public InputError {
 public:
  /// `kind` is a word or two, such as "locked", "scanned", "damaged" or "too large".
  UnreadableFile(const SourceLine& place, std::string_view kind, std::string_view cause)
      : InputError(place, cause), kind_(kind) {}

  [[nodiscard]] const std::string& kind() const { return kind_; }

 private:
  std::string kind_;
};

[[noreturn]] inline void refuse_locked(const std::string& name) {
  throw UnreadableFile({name}, "locked", "it has a password. Save a copy without one");
}

[[noreturn]] inline void refuse_damaged(const std::string& name, std::string_view detail) {
  throw UnreadableFile({name}, "damaged", "it is cut short or damaged (" + std::string(detail) + "). Copy it again");
}

}  // namespace topicsmith
