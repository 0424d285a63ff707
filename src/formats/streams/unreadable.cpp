#include "topicsmith/formats/streams/unreadable.h"

#include <algorithm>

#include "topicsmith/formats/options.h"

namespace topicsmith {

void skip_unreadable(const UnreadableFile& error, Reading& reading) {
  constexpr std::uint64_t kExplained = 3;
  // Every file is named, however many notes there are.
  if (++reading.skipped[error.kind()] <= kExplained) {
    reading.notes.push_back(std::string("skipped ") + error.what());
    return;
  }
  const std::string start = "also skipped (" + error.kind() + "): ";
  const auto list =
      std::ranges::find_if(reading.notes, [&](const std::string& note) { return note.starts_with(start); });
  if (list == reading.notes.end()) {
    reading.notes.push_back(start + error.file());
  } else {
    list->append(", ").append(error.file());
  }
}

}  // namespace topicsmith
