#pragma once

#include <optional>
#include <string_view>

#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {

/// A kind of file that is never read, and what to do with it.
struct ForeignKind {
  std::string_view name;
  std::string_view extensions;
  std::string_view signature;
  std::string_view advice;
};

/// By the file's first bytes, or else its name.
std::optional<ForeignKind> foreign_kind(const Source& source, std::string_view start);

UnreadableFile foreign_error(const Source& source, const ForeignKind& kind);
[[noreturn]] void refuse_foreign(const Source& source, const ForeignKind& kind);

}  // namespace topicsmith
