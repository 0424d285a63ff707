#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/function_ref.h"

struct sqlite3;

namespace topicsmith {

inline constexpr int kFormatVersion = 1;

using PartId = std::int64_t;

struct StoredFile {
  std::string name;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

/// A folder of files that never changes. parts.h has the kinds.
struct Part {
  PartId id = 0;
  std::string kind;
  std::string description;  // JSON; its shape depends on the kind
  std::vector<StoredFile> files;
  bool pruned = false;  // not in its row: a Snapshot learns it from the revisions
};

/// The state that one command left. The last revision is the current one.
struct Revision {
  std::int64_t id = 0;
  std::string command;
  std::int64_t time = 0;                // seconds since 1970
  std::map<std::string, PartId> parts;  // by role
  std::string summary;                  // what the command did, for people
  std::vector<PartId> pruned;  // the parts whose files it gave up. Their rows stay, so that no number is used again
};

/// The SQLite file that says what a workspace holds. Rows are only ever added, and each has a checksum.
class Catalogue {
 public:
  /// Throws unless the folder holds a catalogue that this version reads; with `create`, makes one if it has none.
  Catalogue(const std::filesystem::path& root, bool create);

  static std::filesystem::path path_in(const std::filesystem::path& root) { return root / "catalogue.sqlite"; }

  [[nodiscard]] std::vector<Part> parts() const;
  [[nodiscard]] std::vector<Revision> revisions() const;
  /// Differs after any commit, and between workspaces.
  [[nodiscard]] std::string stamp() const;

  /// Unless they are there. It must be called before any part is written.
  void create_tables();
  /// Adds all of it or nothing.
  void commit(std::span<const Part> parts, const Revision& revision);

 private:
  class Statement;

  void in_transaction(FunctionRef<void()> work);
  void run(const std::string& sql);
  template <class Row>
  [[nodiscard]] std::vector<Row> read_rows(const std::string& table) const;
  [[noreturn]] void fail(int status) const;
  void write_row(const std::string& table, std::int64_t id, const std::string& body);

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  bool has_tables_ = false;
};

std::filesystem::path part_folder(const std::filesystem::path& root, const Part& part);
/// The folders that are named as parts, whether the catalogue lists them or not.
std::vector<std::filesystem::path> part_folders(const std::filesystem::path& root);

}  // namespace topicsmith
