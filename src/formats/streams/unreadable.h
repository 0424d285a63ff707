#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "topicsmith/base/error.h"

namespace topicsmith {

/// A fault of one file that no option mends. Among several files that one is skipped, and counted under `kind`.
class UnreadableFile : public InputError {
 public:
  /// `kind` is a word or two, such as "locked", "scanned", "damaged" or "too large".
  UnreadableFile(const SourceLine& place, std::string_view kind, std::string_view cause)
      : InputError(place, cause), file_(place.file), kind_(kind) {}
  UnreadableFile(std::string file, std::string_view kind, const InputError& error)
      : InputError(error), file_(std::move(file)), kind_(kind) {}

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::string& kind() const { return kind_; }

 private:
  std::string file_;
  std::string kind_;
};

struct Reading;

/// Counts the file as skipped, and names it in a note.
void skip_unreadable(const UnreadableFile& error, Reading& reading);

[[noreturn]] inline void refuse_locked(const std::string& name) {
  throw UnreadableFile({name}, "locked", "it has a password. Save a copy without one");
}

[[noreturn]] inline void refuse_damaged(const std::string& name, std::string_view detail) {
  throw UnreadableFile({name}, "damaged", "it is cut short or damaged (" + std::string(detail) + "). Copy it again");
}

}  // namespace topicsmith
