#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/error.h"
#include "topicsmith/base/function_ref.h"
#include "topicsmith/base/workspace_names.h"
#include "topicsmith/store/invocation.h"

struct sqlite3;

namespace topicsmith {

inline constexpr int kFormatVersion = 3;

using PartId = std::int64_t;

struct StoredFile {
  std::string name;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

/// A folder of files that never changes. parts.h has the kinds.
struct Part {
  PartId id = 0;
  std::string kind;                // empty once nothing but its id is left
  std::string description = "{}";  // JSON; its shape depends on the kind
  std::vector<StoredFile> files;
  bool pruned = false;
  int edition = 0;  // an erasure makes the next one, in another folder
};

/// The state that one command left. The last revision is the current one.
struct Revision {
  std::int64_t id = 0;
  std::string command;
  std::int64_t time = 0;                   // seconds since 1970
  std::map<std::string, PartId> parts;     // by role
  std::string summary;                     // what the command did, for people
  std::int64_t assessment = 0;             // the series that assessors add to, by the revision that started it
  std::optional<std::uint64_t> documents;  // once its corpus is pruned, and has no row to tell
  std::vector<PartId> pruned;              // in format 1, the parts whose files it gave up
  Invocation call;
};

/// One short row that says which others there are, so that a command reads only those that it needs and can still tell
/// a lost row from one that never was.
struct Contents {
  std::int64_t revision = 0;       // the last
  std::vector<std::string> kinds;  // the first is a, the second b
  std::string parts;               // by id: the letter of its kind, a capital if it is pruned, or - if it has no row
  std::int64_t erased_at = 0;      // the revision of the last erasure
  bool wiping = false;             // what that replaced may still be on the disk

  [[nodiscard]] PartId last_part() const { return std::ssize(parts); }
  /// Empty if it has no row.
  [[nodiscard]] std::string_view kind(PartId id) const;
  [[nodiscard]] bool is_pruned(PartId id) const;
  void note(const Part& part);
};

/// What one commit writes. A row replaces the one of its id, and a part of no kind deletes it.
struct RowChanges {
  std::map<PartId, Part> parts;
  std::vector<Revision> revisions;
  std::function<std::string(const std::string& body)> rewrite_assessment;
};

class DiskFullError : public Error {
 public:
  using Error::Error;
};

/// The SQLite file that says what a workspace holds. Each row has a checksum. One of format 1 is read as it is, and its
/// first write makes it the current format in the same transaction.
class Catalogue {
 public:
  /// Throws unless the folder holds a catalogue that this version reads; with `create`, makes one if it has none.
  Catalogue(const std::filesystem::path& root, bool create);

  static std::filesystem::path path_in(const std::filesystem::path& root) { return root / kCatalogueFile; }

  /// What it says at one moment.
  struct Head {
    int format_version = kFormatVersion;
    Contents contents;
    Revision revision;
    std::vector<Part> parts;  // at least the revision's
  };
  [[nodiscard]] Head head() const;
  [[nodiscard]] std::optional<Part> part(PartId id) const;
  /// From the first to that one.
  [[nodiscard]] std::vector<Revision> revisions(std::int64_t last) const;
  /// Differs after any commit, and between workspaces.
  [[nodiscard]] std::string stamp() const;
  /// Throws unless SQLite's own structure is whole. It reads every page.
  void check() const { check("quick_check"); }

  /// Unless they are there. It must be called before any part is written.
  void create_tables();
  /// Writes all of it or nothing.
  void commit(const Contents& contents, const RowChanges& changes);
  /// Rewrites the file without its free space, and so without a trace of replaced rows.
  void compact();

  // Assessors' records belong to no revision, and need no lock but SQLite's.

  [[nodiscard]] std::int64_t assessment_count() const;
  /// The bodies after the first so many, oldest first.
  [[nodiscard]] std::vector<std::string> assessments(std::int64_t after = 0) const;
  /// No one else writes while `make_body` runs.
  void add_assessment(FunctionRef<std::string()> make_body);

 private:
  class Statement;

  void check(const std::string& pragma) const;
  [[nodiscard]] int format_version() const;
  [[nodiscard]] Head head_of_format_1() const;
  [[nodiscard]] Head head_in_transaction() const;
  /// The bodies of the rows from `first` to `last`, which have no gaps; nothing after a missing end.
  [[nodiscard]] std::vector<std::string> read_rows(const std::string& table, std::int64_t first,
                                                   std::int64_t last) const;
  template <class Row>
  [[nodiscard]] std::vector<Row> parse_rows(const std::string& table, std::int64_t first, std::int64_t last) const;
  void write_row(const std::string& table, std::int64_t id, const std::string& body);
  void in_transaction(const std::string& mode, FunctionRef<void()> work) const;
  void write(FunctionRef<void()> work);
  void run(const std::string& sql) const;
  [[noreturn]] void fail(int status) const;

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  bool has_tables_ = false;
};

}  // namespace topicsmith
