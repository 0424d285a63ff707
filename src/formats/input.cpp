#include "topicsmith/formats/input.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/prose/page_numbers.h"
#include "topicsmith/formats/prose/passages.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/stored_fields.h"
#include "topicsmith/formats/tokens/token_lists.h"

namespace topicsmith {
namespace {

bool holds_documents(InputFormat format) { return format_of(format).content != Format::Content::kNoDocuments; }
bool holds_prose(InputFormat format) { return format_of(format).content == Format::Content::kProse; }

/// Whether a document that comes without an id is worth a note.
bool expects_ids(const Format& format, const InputOptions& options) {
  const bool is_table = format.takes(Format::kFieldRoles) && !format.joins_files;
  return (is_table && !options.in_memory) ||
         (format.takes(Format::kLineIds) && options.ids.value_or(options.usual.ids));
}

}  // namespace

Input::Input(InputOptions options, const Context& context) : reading_{std::move(options), context.silent()} {
  for (InputPart& part : find_input_parts(reading_))
    (holds_documents(part.format) ? parts_ : others_).push_back(std::move(part));
  if (parts_.empty() && others_.empty()) throw InputError({join(reading_.options.paths)}, "there are no documents");
  for (const InputPart& part : parts_) {
    if (holds_prose(part.format) != holds_prose(parts_[0].format)) {
      throw InputError({part.files[0].name},
                       fmt::format("it is {}, and {} is {}. Prose and ready-made tokens cannot be mixed in one corpus",
                                   describe(part.format), parts_[0].files[0].name, describe(parts_[0].format)));
    }
    for (const Source& file : part.files) {
      total_bytes_ = total_bytes_ && file.size ? std::optional(*total_bytes_ + *file.size) : std::nullopt;
    }
  }
}

bool Input::is_prose() const {
  return has_documents() && holds_prose(parts_.front().format) && !reading_.options.tokenizer;
}

std::vector<std::string> Input::formats() const {
  std::vector<std::string> names;
  for (const InputPart& part : parts_) {
    if (std::ranges::count(names, describe(part.format)) == 0) names.emplace_back(describe(part.format));
  }
  return names;
}

void Input::require_only_documents() const {
  if (others_.empty()) return;
  throw InputError({others_[0].files[0].name}, fmt::format("this is {}, not documents", describe(others_[0].format)));
}

std::optional<Record> Input::next() {
  std::optional<Record> record = reading_.options.split ? next_passage() : next_whole();
  if (!record) {
    if (!std::exchange(finished_, true)) finish();
    return record;
  }
  ids_.claim(*record);
  dates_.add(record->date, record->place);
  if (!trim(record->text).empty() && texts_.add(record->text)) ++duplicates_;
  if (reading_.options.tokenizer && record->is_prose) tokenize(*record, reading_.options.tokenizer);
  return record;
}

std::optional<Record> Input::next_whole() {
  for (; part_ < parts_.size(); ++part_) {
    const Format& format = format_of(parts_[part_].format);
    try {
      if (!records_) records_ = format.open(parts_[part_], reading_);
    } catch (const UnreadableFile& error) {
      if (parts_.size() == 1) throw;
      skip_unreadable(error, reading_);
      continue;
    }
    if (std::optional<Record> record = records_->next()) {
      ids_.assign(*record, expects_ids(format, reading_.options));
      ++read_;
      return record;
    }
    records_.reset();
  }
  return std::nullopt;
}

std::optional<Record> Input::next_passage() {
  if (passage_ == passages_.size()) {
    std::optional<Record> record = next_whole();
    if (!record) return record;
    whole_ = std::move(*record);
    body_ = whole_.text.substr(whole_.title_bytes);
    whole_.text.resize(whole_.title_bytes);
    passages_ = cut_passages(body_, static_cast<std::size_t>(*reading_.options.split), splitter_);
    passage_ = 0;
    page_ = page_after("", whole_.fields);
  }
  const std::string_view passage = passages_[passage_++];
  Record record = passage_record(whole_, body_, passage, passage_);
  if (page_) {
    const std::string_view space = passage.substr(0, passage.find_first_not_of(kWhitespace));
    add_field(record.fields, kFirstPageField, std::to_string(*page_ + std::ranges::count(space, '\f')));
    *page_ += std::ranges::count(passage, '\f');
  }
  return record;
}

void Input::finish() {
  const FieldRoles& fields = reading_.options.fields;
  if (read_ == 0) {
    if (reading_.skipped.empty()) throw InputError({name()}, "there are no documents");
    std::string causes;
    for (const std::string& note : reading_.notes) causes += "\n  " + note;
    throw InputError({name()}, "none of the files can be read" + causes);
  }
  for (const std::string& field : fields.text) require_field(field, "‹text›");
  if (fields.date && parts_.front().format != InputFormat::kTransactions) require_field(*fields.date, "‹date›");
  has_dates_ = dates_.settle(reading_.options.usual.date_order);
  if (dates_.order()) reading_.found.date_order = dates_.order();
  ids_.write_notes();
}

std::optional<double> Input::fraction_read() const {
  if (!total_bytes_) return std::nullopt;
  return std::min(1.0, ratio(reading_.bytes, *total_bytes_));
}

bool Input::has_field(std::string_view name) const {
  return std::ranges::count(reading_.field_names, field_key(name), field_key) > 0;
}

void Input::require_field(const std::string& name, std::string_view advice) const {
  if (has_field(name)) return;
  throw UsageError(fmt::format("no document has the field {} that {} names. The fields are {}", quote(name), advice,
                               join(reading_.field_names)));
}

}  // namespace topicsmith
