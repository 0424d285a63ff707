#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/seen_set.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/options.h"

namespace topicsmith {

/// The id of a document that came without one. Numbers start at 1.
std::string numbered_id(std::string_view prefix, std::uint64_t number);
/// The id of a document whose own was already used.
std::string renamed_id(std::string_view id, std::uint64_t number);

/// Gives every document an id of its own. One that has none gets its number.
class DocumentIds {
 public:
  explicit DocumentIds(Reading& reading) : reading_(reading), seen_(reading.options.scratch_folder) {}

  /// Numbers go on after so many documents. The ids that are `taken`, which may be null, must outlive it.
  void continue_after(std::uint64_t documents, const Corpus* taken) {
    number_ = documents;
    taken_ = taken;
  }
  /// `expected` says that the record's format has ids, so that a missing one is worth a note.
  void assign(Record& record, bool expected);
  /// Throws if the record's id is taken, or makes it distinct where the format allows repeats.
  void claim(Record& record);
  [[nodiscard]] bool has_numbered() const { return has_numbered_; }
  void write_notes();

 private:
  Reading& reading_;
  SeenSet seen_;
  const Corpus* taken_ = nullptr;
  std::vector<std::string> files_{""};
  std::uint64_t number_ = 0;
  std::uint64_t unnamed_ = 0;
  std::uint64_t renamed_ = 0;
  bool has_numbered_ = false;
  std::string first_repeat_;
};

}  // namespace topicsmith
