#include "topicsmith/formats/document_ids.h"

#include <fmt/core.h>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr int kLineBits = 36;

}  // namespace

std::string numbered_id(std::string_view prefix, std::uint64_t number) {
  return std::string(prefix) + std::to_string(number);
}

std::string renamed_id(std::string_view id, std::uint64_t number) { return fmt::format("{}#{}", id, number); }

void DocumentIds::assign(Record& record, bool expected) {
  ++number_;
  if (record.id.empty()) {
    record.id = numbered_id(reading_.options.prefix(), number_);
    has_numbered_ = true;
    if (expected) ++unnamed_;
  } else {
    record.id.insert(0, reading_.options.prefix());
  }
}

void DocumentIds::claim(Record& record) {
  if (record.place.file != files_.back()) files_.push_back(record.place.file);
  const std::uint64_t place = ((files_.size() - 1) << kLineBits) | record.place.line;
  const auto is_taken = [&] { return taken_ != nullptr && taken_->find(record.id); };
  if (is_taken()) {
    throw InputError(record.place, "the workspace already has a document with the id " + quote(record.id) +
                                       ". If these are other documents, set them apart with ‹id_prefix›; if they are "
                                       "newer versions, add ‹replace=true›");
  }
  const auto earlier = seen_.add(record.id, place);
  if (!earlier) return;
  const SourceLine first{files_[*earlier >> kLineBits], *earlier & ((std::uint64_t{1} << kLineBits) - 1)};
  const std::string repeat = fmt::format("the id {} was already used at {}", quote(record.id), first.describe());
  if (record.is_prose) {
    throw InputError(record.place,
                     repeat + (unnamed_ > 0 ? ". Documents without an id get their numbers, so give every one an id"
                                            : ". Make the ids distinct, or name another field with ‹id›"));
  }
  // BigARTM accepts repeated titles, so its users' files have them.
  if (renamed_++ == 0) first_repeat_ = record.place.describe() + ": " + repeat;
  do {
    record.id = renamed_id(record.id, number_);
  } while (is_taken() || seen_.add(record.id, place));
}

void DocumentIds::write_notes() {
  if (const InputOptions& options = reading_.options; !options.id_prefix && !options.prefix().empty())
    reading_.note_usual("the ids start with " + quote(options.prefix()), "‹id_prefix› gives another start");
  if (unnamed_ > 0) reading_.note(count_of(unnamed_, "document") + " had no id and got their numbers");
  if (renamed_ > 0)
    reading_.note(fmt::format("{}. {} got #NUMBER added", first_repeat_, count_of(renamed_, "repeated id")));
}

}  // namespace topicsmith
