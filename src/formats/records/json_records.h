#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/formats/records/json_scanner.h"

// Where a JSON file keeps its documents. A path is the keys that lead there, between dots, with * for any key. Lists
// on the way need no step, so the empty path gives the values of the file itself, or the items of its array.
namespace topicsmith {

/// The values at a path.
class JsonRecords {
 public:
  JsonRecords(LineReader& text, std::string_view path);

  /// Valid until the next call.
  std::optional<std::string_view> next();

  /// Whether the file has had the path so far, if only with an empty list.
  [[nodiscard]] bool found_path() const { return found_path_; }
  /// The key that * last stood for.
  [[nodiscard]] const std::string& any_key() const { return any_key_; }
  /// The "name" of the object that holds the list, if it came before the list.
  [[nodiscard]] const std::string& owner() const { return owner_; }

 private:
  struct Level {
    char close;
    std::string_view rest;  // of the path
  };

  /// What is left of the path beyond the next key. Nothing if the key leads elsewhere; its value is then passed.
  std::optional<std::string_view> follow_key(std::string_view path);
  void enter(char close, std::string_view rest);

  JsonScanner json_;
  std::string path_;
  std::vector<Level> levels_;
  std::string any_key_;
  std::string owner_;
  bool found_path_ = false;
};

/// For a file that starts with an object: the path of its list of documents, or empty text if the object is a document
/// itself. Throws if several lists could be meant.
std::string find_records_path(const Source& file, Reading& reading);

/// Whether the file keeps its documents at the usual path.
bool has_usual_records(const Source& file, const Reading& reading);

/// For a path that the file does not have. The message names its lists.
[[noreturn]] void refuse_records_path(const Source& file, const std::string& path, const Reading& reading);

}  // namespace topicsmith
