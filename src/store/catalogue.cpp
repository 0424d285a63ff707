#include "topicsmith/store/catalogue.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <system_error>

#include "topicsmith/base/error.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

constexpr std::int64_t kApplicationId = 0x54505348;  // "TPSH"

std::int64_t checksum_of(std::string_view body) { return static_cast<std::int64_t>(hash_bytes(body)); }

}  // namespace

class Catalogue::Statement {
 public:
  Statement(const Catalogue& catalogue, const std::string& sql) : catalogue_(catalogue) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(catalogue.database_.get(), sql.c_str(), -1, &statement, nullptr));
    statement_.reset(statement);
  }

  void bind(int index, std::int64_t value) { check(sqlite3_bind_int64(statement_.get(), index, value)); }
  void bind(int index, const std::string& text) {
    check(sqlite3_bind_text64(statement_.get(), index, text.data(), text.size(), nullptr, SQLITE_UTF8));
  }

  /// Whether there is a row to read.
  bool step() { return check(sqlite3_step(statement_.get())) == SQLITE_ROW; }

  std::int64_t number(int column) { return sqlite3_column_int64(statement_.get(), column); }
  std::string text(int column) {
    const unsigned char* text = sqlite3_column_text(statement_.get(), column);
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
  }

 private:
  int check(int status) const {  // NOLINT(modernize-use-nodiscard)
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return status;
    catalogue_.fail(status);
  }

  const Catalogue& catalogue_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
};

Catalogue::Catalogue(const std::filesystem::path& root, bool create)
    : path_(path_in(root)), database_(nullptr, sqlite3_close) {
  // The tables are made before any part, so parts without them mean damage. A writer may be making both right now,
  // which is why the parts are looked for first.
  const bool has_parts = !part_folders(root).empty();
  if (has_parts && !std::filesystem::exists(path_)) throw DamageError(path_.native(), "it is missing");
  if (!create && !std::filesystem::exists(path_)) {
    const std::string advice =
        std::filesystem::exists(root) ? "" : ". Make one with: topicsmith build INPUT -o " + root.native();
    throw Error(root.native() + " is not a workspace" + advice);
  }
  // Readers ask to write too, so that they can roll back a killed writer's journal. SQLite falls back to reading.
  sqlite3* database = nullptr;
  const int status = sqlite3_open_v2(std::filesystem::absolute(path_).c_str(), &database,
                                     SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
  database_.reset(database);
  if (status != SQLITE_OK) fail(status);
  sqlite3_busy_timeout(database, 10'000);

  Statement header(*this,
                   "SELECT application_id, user_version, page_count, quick_check FROM pragma_application_id, "
                   "pragma_user_version, pragma_page_count, pragma_quick_check");
  header.step();
  has_tables_ = header.number(2) > 0;
  if (!has_tables_ && !has_parts) return;
  if (header.number(0) != kApplicationId || header.number(1) < 1 || header.text(3) != "ok") {
    throw DamageError(path_.native(), "it is not a whole Topicsmith catalogue");
  }
  if (header.number(1) > kFormatVersion) {
    throw Error(fmt::format("{} has format version {}, and this Topicsmith reads up to {}. Upgrade Topicsmith",
                            path_.native(), header.number(1), kFormatVersion));
  }
}

void Catalogue::fail(int status) const {
  const char* cause = sqlite3_errmsg(database_.get());
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
    throw DamageError(path_.native(), cause);
  if (sqlite3_extended_errcode(database_.get()) == SQLITE_READONLY_ROLLBACK) {
    throw Error(
        fmt::format("{} holds half a change of a command that was killed, and is read-only. Run any command "
                    "with the right to write there, or on a copy of the folder, to take that change back",
                    path_.native()));
  }
  int code = status == SQLITE_IOERR || status == SQLITE_CANTOPEN ? sqlite3_system_errno(database_.get()) : 0;
  // A failed commit leaves its errno only with the file.
  if (status == SQLITE_IOERR && code == 0)
    sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_LAST_ERRNO, &code);
  throw Error(
      fmt::format("cannot use {}: {}", path_.native(), code == 0 ? cause : std::generic_category().message(code)));
}

template <class Row>
std::vector<Row> Catalogue::read_rows(const std::string& table) const {
  std::vector<Row> rows;
  if (!has_tables_) return rows;
  for (Statement next(*this, "SELECT id, body, checksum FROM " + table + " ORDER BY id"); next.step();) {
    const std::string body = next.text(1);
    if (checksum_of(body) != next.number(2)) throw DamageError(path_.native(), "a row is altered");
    rows.push_back(parse_json<Row>(body));
    // The checksum does not cover the key, and a row with a raised key would hide the later ones.
    if (rows.back().id != next.number(0)) throw DamageError(path_.native(), "a row's number is altered");
  }
  return rows;
}

std::vector<Part> Catalogue::parts() const { return read_rows<Part>("parts"); }

std::vector<Revision> Catalogue::revisions() const {
  std::vector<Revision> revisions = read_rows<Revision>("revisions");
  if (!revisions.empty() && revisions.back().id != std::ssize(revisions))
    throw DamageError(path_.native(), "a row is missing");
  return revisions;
}

std::string Catalogue::stamp() const {
  if (!has_tables_) return "";
  Statement last(*this,
                 "SELECT (SELECT checksum FROM revisions ORDER BY id DESC LIMIT 1) || (SELECT checksum FROM parts "
                 "ORDER BY id DESC LIMIT 1)");
  last.step();
  return last.text(0);
}

void Catalogue::write_row(const std::string& table, std::int64_t id, const std::string& body) {
  Statement insert(*this, "INSERT INTO " + table + " VALUES (?, ?, ?)");
  insert.bind(1, id);
  insert.bind(2, body);
  insert.bind(3, checksum_of(body));
  insert.step();
}

void Catalogue::run(const std::string& sql) { Statement(*this, sql).step(); }

void Catalogue::in_transaction(FunctionRef<void()> work) {
  run("PRAGMA synchronous = EXTRA");  // the journal's removal is the commit, so that must be synced too
  run("BEGIN IMMEDIATE");
  try {
    work();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Catalogue::create_tables() {
  if (has_tables_) return;
  in_transaction([&] {
    run(fmt::format("PRAGMA application_id = {}", kApplicationId));
    run(fmt::format("PRAGMA user_version = {}", kFormatVersion));
    for (const char* table : {"parts", "revisions"}) {
      run(fmt::format("CREATE TABLE {} (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL)",
                      table));
    }
  });
  has_tables_ = true;
}

void Catalogue::commit(std::span<const Part> parts, const Revision& revision) {
  in_transaction([&] {
    for (const Part& part : parts) write_row("parts", part.id, exact_json(part));
    write_row("revisions", revision.id, exact_json(revision));
  });
}

std::filesystem::path part_folder(const std::filesystem::path& root, const Part& part) {
  return root / "parts" / fmt::format("{:06}-{}", part.id, part.kind);
}

std::vector<std::filesystem::path> part_folders(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> folders;
  if (!std::filesystem::is_directory(root / "parts")) return folders;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(root / "parts")) {
    const std::string name = entry.path().filename();
    const bool is_ours = std::ranges::any_of(kPartKinds, [&](const PartKind* kind) {
      return name.find_first_not_of("0123456789") >= 6 && trim(name, "0123456789") == "-" + std::string(kind->name);
    });
    if (is_ours) folders.push_back(entry.path());
  }
  return folders;
}

}  // namespace topicsmith
