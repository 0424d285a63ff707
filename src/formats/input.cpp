#include "topicsmith/formats/input.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/vowpal_wabbit.h"

namespace topicsmith {
namespace {

namespace fs = std::filesystem;

// Almost any text parses as Vowpal Wabbit, so a file needs a positive sign of it: prose must not pass silently.
InputFormat guess_format(const std::string& path, std::string_view first_line, const SourceLine& place) {
  const std::string name = ascii_lower(fs::path(path).filename().string());
  const auto named = [&](const char* ending) {
    return ("." + name + ".").find(fmt::format(".{}.", ending)) != std::string::npos;
  };
  if (trim(first_line).starts_with('{') || named("jsonl") || named("ndjson") || named("json")) {
    return InputFormat::kJsonLines;
  }

  const std::vector<std::string_view> fields = split(first_line);
  const auto names_modality = [](std::string_view field) { return field.size() > 1 && field.starts_with('|'); };
  const auto has_weight = [](std::string_view field) {
    const std::size_t colon = field.find(':');
    return colon != std::string_view::npos && !parse_number(field.substr(0, colon)) &&
           parse_number(field.substr(colon + 1));
  };
  if (!named("csv") && !named("tsv") &&
      (named("vw") || std::ranges::any_of(fields, names_modality) ||
       2 * std::ranges::count_if(fields, has_weight) >= std::ssize(fields))) {
    return InputFormat::kVowpalWabbit;
  }
  throw InputError(place, R"(this is not JSON Lines, such as {"id": "a", "text": "…"}. )"
                          "If it is Vowpal Wabbit text, add --format vw");
}

}  // namespace

InputFormat parse_input_format(std::string_view name) {
  const std::string lower = ascii_lower(name);
  if (lower == "jsonl") return InputFormat::kJsonLines;
  if (lower == "vw") return InputFormat::kVowpalWabbit;
  throw UsageError("unknown format " + quote(name) + "; choose jsonl or vw");
}

Input::Input(InputOptions options, const Context& context) : options_(std::move(options)), context_(context.silent()) {
  if (options_.paths.empty()) throw UsageError("no input file is named");
  for (const std::string& path : options_.paths) {
    if (path != "-" && !fs::exists(path)) throw InputError({path}, "there is no such file");
    if (fs::is_directory(path)) throw InputError({path}, "this is a folder; name the files in it");
    if (total_bytes_ && path != "-" && fs::is_regular_file(path)) {
      *total_bytes_ += fs::file_size(path);
    } else {
      total_bytes_.reset();
    }
  }
  open_file();
  if (!lines_) throw InputError({join(options_.paths)}, "there are no documents");
  if (!is_prose() && (!options_.fields.text.empty() || options_.fields.id)) {
    throw UsageError("--text and --id name fields, and Vowpal Wabbit text has none");
  }
}

void Input::open_file() {
  for (; file_ < options_.paths.size(); ++file_) {
    lines_ = std::make_unique<LineReader>(options_.paths[file_], options_.encoding, context_);
    if (lines_->peek()) break;
    notes_.push_back(lines_->place().file + " is empty");
    lines_.reset();
  }
  if (!lines_) return;
  const std::string& path = options_.paths[file_];
  const auto first_line = lines_->peek();
  const InputFormat format = options_.format ? *options_.format : guess_format(path, *first_line, lines_->place());
  if (format_ && format != format_) {
    throw InputError({path}, "JSON Lines and Vowpal Wabbit text cannot be mixed in one corpus");
  }
  format_ = format;
  if (is_prose()) json_ = std::make_unique<JsonLinesParser>(roles());
}

FieldRoles Input::roles() const {
  FieldRoles roles = options_.fields;
  roles.id_required = roles.id.has_value();
  if (!roles.id) roles.id = options_.usual_fields.id;
  if (roles.text.empty()) roles.text = options_.usual_fields.text;
  if (roles.text.empty()) roles.text = {"text"};
  return roles;
}

void Input::close_file() {
  if (json_) {
    const std::vector<std::string>& names = json_->field_names();
    const std::vector<std::string> wanted = roles().text;
    if (std::ranges::find_first_of(names, wanted) == names.end()) {
      throw InputError({lines_->place().file},
                       fmt::format("no document has the field {}. The fields are {}; name the prose with --text",
                                   quote(join(wanted)), join(names)));
    }
    if (const auto [count, first] = json_->without_text(); count > 0) {
      notes_.push_back(fmt::format("the field {} is missing from {}, first at {}", quote(join(wanted)),
                                   count_of(static_cast<double>(count), "document"), first.describe()));
    }
    std::ranges::copy_if(names, std::back_inserter(field_names_),
                         [&](const std::string& name) { return std::ranges::count(field_names_, name) == 0; });
  }
  finished_bytes_ += lines_->bytes_read();
  lines_.reset();
  json_.reset();
}

std::optional<Record> Input::next() {
  while (lines_) {
    if (const auto line = lines_->next()) {
      Record record = json_ ? json_->parse(*line, lines_->place()) : parse_vowpal_wabbit(*line, lines_->place());
      assign_id(record);
      return record;
    }
    close_file();
    ++file_;
    open_file();
  }
  for (const std::string& field : options_.fields.text) require_field(field, "--text");
  return std::nullopt;
}

void Input::assign_id(Record& record) {
  const std::string number = std::to_string(ids_.size() + 1);
  if (!is_prose() && record.id.find('|') != std::string::npos && !std::exchange(noted_bar_, true)) {
    notes_.push_back(fmt::format("{}: the id {} holds a bar. A modality needs a space before it",
                                 record.place.describe(), quote(record.id)));
  }
  if (record.id.empty()) {
    record.id = number;
    ++unnamed_;
  }
  if (const auto earlier = ids_.find(record.id); earlier != ids_.end()) {
    const SourceLine first{options_.paths[earlier->second.file], earlier->second.line};
    const std::string repeat = fmt::format("the id {} was already used at {}", quote(record.id), first.describe());
    if (is_prose()) {
      throw InputError(record.place,
                       repeat + (unnamed_ > 0 ? ". Documents without an id get their numbers, so give every one an id"
                                              : ". Make the ids distinct, or name another field with --id"));
    }
    // BigARTM accepts repeated titles, so its users' files have them.
    if (renamed_++ == 0) first_repeat_ = record.place.describe() + ": " + repeat;
    while (ids_.contains(record.id)) record.id += "#" + number;
  }
  ids_.emplace(record.id, FirstUse{file_, record.place.line});
}

std::optional<double> Input::fraction_read() const {
  if (!total_bytes_) return std::nullopt;
  return ratio(finished_bytes_ + (lines_ ? lines_->bytes_read() : 0), *total_bytes_);
}

bool Input::has_field(std::string_view name) const { return std::ranges::count(field_names_, name) > 0; }

void Input::require_field(const std::string& name, std::string_view advice) const {
  if (has_field(name)) return;
  throw UsageError(fmt::format("no document has the field {} that {} names. The fields are {}", quote(name), advice,
                               join(field_names_)));
}

std::vector<std::string> Input::notes() const {
  std::vector<std::string> notes = notes_;
  if (unnamed_ > 0) {
    notes.push_back(count_of(static_cast<double>(unnamed_), "document") + " had no id and got their numbers from 1");
  }
  if (renamed_ > 0) {
    notes.push_back(
        fmt::format("{}. {} got #NUMBER added", first_repeat_, count_of(static_cast<double>(renamed_), "repeated id")));
  }
  return notes;
}

}  // namespace topicsmith
