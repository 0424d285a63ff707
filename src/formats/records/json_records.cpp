#include "topicsmith/formats/records/json_records.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {
namespace {

struct JsonList {
  std::string path;
  bool of_objects = false;
  std::uint64_t bytes = 0;
};

/// Weighs the lists of a file's first object, and of the objects within that.
class ListSurvey {
 public:
  ListSurvey(const Source& file, const Reading& reading)
      : own_(reading.aside()),
        text_(file, own_),
        limit_(file.size ? 256 * kPieceBytes : 16 * kPieceBytes) {  // only the start of a pipe can be read twice
    if (json_.peek() == '{') survey_object("", 0);
    is_alone = is_spent() || json_.peek() == 0;
    bytes = json_.bytes_taken();
    std::ranges::stable_sort(lists, std::greater(), &JsonList::bytes);
  }

  [[nodiscard]] std::string names() const {
    std::vector<std::string> paths;
    for (const JsonList& list : lists) {
      if (paths.size() < 20) paths.push_back(list.path);
    }
    return join(paths);
  }

  std::vector<JsonList> lists;    // the heaviest first
  std::vector<std::string> keys;  // of the first object
  std::uint64_t bytes = 0;
  std::uint64_t longest_string = 0;  // outside the lists
  bool is_alone = false;

 private:
  [[nodiscard]] bool is_spent() const { return json_.bytes_taken() > limit_ || members_ > 10'000; }

  /// Passes the closing bracket if that is next.
  bool ends(char close) {
    if (is_spent() || json_.peek() == 0) return true;
    if (json_.peek() != close) return false;
    json_.step();
    return true;
  }

  void survey_object(const std::string& prefix, int depth) {
    for (json_.step(); !ends('}'); ++members_) {
      const std::string path = prefix + std::string(utf8_prefix(json_.take_key(), 200));
      if (depth == 0) keys.push_back(field_key(path));
      const char first = json_.peek();
      if (first == '{' && depth < 8) {
        survey_object(path + ".", depth + 1);
      } else if (first == '[') {
        survey_list(path);
      } else {
        longest_string = std::max<std::uint64_t>(longest_string, json_.take_value().size());
      }
    }
  }

  void survey_list(const std::string& path) {
    json_.step();
    const char first = json_.peek();
    const std::uint64_t before = json_.bytes_taken();
    while (!ends(']')) json_.take_value();
    if (first != ']') lists.push_back({path, first == '{', json_.bytes_taken() - before});
  }

  Reading own_;
  LineReader text_;
  JsonScanner json_{text_};
  std::uint64_t limit_;
  std::size_t members_ = 0;
};

/// Whether the object has prose of its own, so that its lists are only its comments, authors or the like.
bool is_one_document(const ListSurvey& survey, const InputOptions& options) {
  const auto holds_prose = [&](const std::string& key) {
    const auto starts_there = [&](const std::string& name) { return (field_key(name) + ".").starts_with(key + "."); };
    return key == "text" || std::ranges::any_of(options.fields.text, starts_there) ||
           std::ranges::any_of(options.usual_fields.text, starts_there);
  };
  const std::uint64_t in_list = survey.lists.front().bytes;
  return std::ranges::any_of(survey.keys, holds_prose) || 5 * in_list < survey.bytes ||
         (survey.longest_string > 40 && 5 * survey.longest_string > in_list);
}

bool has_path(const Source& file, std::string_view path, const Reading& reading) {
  Reading own = reading.aside();
  LineReader text(file, own);
  JsonRecords records(text, trim(path, "."));
  try {
    records.next();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the sample ends, or the reader will report it
  }
  return records.found_path();
}

}  // namespace

JsonRecords::JsonRecords(LineReader& text, std::string_view path) : json_(text), path_(field_key(path)) {}

std::optional<std::string_view> JsonRecords::next() {
  for (char first = json_.peek(); first != 0; first = json_.peek()) {
    const Level level = levels_.empty() ? Level{0, path_} : levels_.back();
    if (first == level.close) {
      json_.step();
      levels_.pop_back();
      continue;
    }
    const std::optional<std::string_view> rest = level.close == '}' ? follow_key(level.rest) : level.rest;
    if (!rest) continue;
    first = json_.peek();
    found_path_ = found_path_ || rest->empty();
    if (first == '[' && (!rest->empty() || level.close != ']')) {
      enter(']', *rest);
    } else if (first == '{' && !rest->empty()) {
      enter('}', *rest);
    } else if (const std::string_view value = json_.take_value();
               rest->empty() && (level.close != '}' || value != "null")) {
      return value;
    }
  }
  if (levels_.empty()) return std::nullopt;
  throw InputError(json_.place(), fmt::format("the JSON {} does not end. The file may be cut short",
                                              levels_.back().close == ']' ? "array" : "object"));
}

std::optional<std::string_view> JsonRecords::follow_key(std::string_view path) {
  std::string key = json_.take_key();
  for (const std::string& step : {field_key(key), std::string("*")}) {
    if (!path.starts_with(step) || (path.size() > step.size() && path[step.size()] != '.')) continue;
    if (step == "*") any_key_ = std::move(key);
    return path.substr(std::min(step.size() + 1, path.size()));
  }
  const std::string_view value = json_.take_value();
  if (key == "name") owner_ = json_text(value.substr(0, 1000));
  return std::nullopt;
}

void JsonRecords::enter(char close, std::string_view rest) {
  if (std::ssize(levels_) >= kMaxJsonDepth) throw InputError(json_.place(), kJsonTooDeep);
  if (close == '}') owner_.clear();
  json_.step();
  levels_.push_back({close, rest});
}

std::string find_records_path(const Source& file, Reading& reading) {
  constexpr std::uint64_t kLead = 4;  // over the next list
  const ListSurvey survey(file, reading);
  const std::vector<JsonList>& lists = survey.lists;
  if (!survey.is_alone || lists.empty() || is_one_document(survey, reading.options)) return "";
  // Lists of plain values side by side are a table's columns.
  if (!lists[0].of_objects && lists.size() > 1) return "";
  if (lists.size() > 1 && lists[0].bytes < kLead * lists[1].bytes) {
    throw InputError({file.name}, fmt::format("it is not plain which of its lists holds the documents. They are {}; "
                                              "name one with ‹records›, or add ‹records=.› if the file is one document",
                                              survey.names()));
  }
  reading.note(fmt::format("the documents are read from the list {}; ‹records› names another", quote(lists[0].path)));
  if (!reading.found.records) reading.found.records = lists[0].path;
  return lists[0].path;
}

bool has_usual_records(const Source& file, const Reading& reading) {
  const InputOptions& options = reading.options;
  const std::string& path = options.usual.records.value();
  const std::vector<std::string>& named = options.text_fields();
  const std::string prose = named.empty() ? "text" : named.front();
  // Where the prose is on the outside, a list of that name is only a document's comments or the like.
  return has_path(file, path + "." + prose, reading) ||
         (!trim(path, ".").empty() && has_path(file, path, reading) && !has_path(file, prose, reading));
}

void refuse_records_path(const Source& file, const std::string& path, const Reading& reading) {
  const std::string lists = file.size ? ListSurvey(file, reading).names() : "";
  throw InputError({file.name}, fmt::format("it has nothing at {}, which ‹records› names{}", quote(path),
                                            lists.empty() ? "" : ". Its lists are " + lists));
}

}  // namespace topicsmith
