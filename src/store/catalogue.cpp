#include "topicsmith/store/catalogue.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>

#include "topicsmith/base/hash.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/part_folders.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

constexpr std::int64_t kApplicationId = 0x54505348;  // "TPSH"
constexpr std::int64_t kToTheEnd = std::numeric_limits<std::int64_t>::max();
constexpr char kNoRow = '-';
static_assert(kPartKinds.size() <= 26, "Contents has a letter for each kind");

std::int64_t checksum_of(std::string_view body) { return static_cast<std::int64_t>(hash_bytes(body)); }

std::string table_named(std::string_view name) {
  return fmt::format("CREATE TABLE {} (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL)", name);
}

}  // namespace

std::string_view Contents::kind(PartId id) const {
  if (id < 1 || id > last_part()) return "";
  const char letter = parts[static_cast<std::size_t>(id - 1)];
  if (letter == kNoRow) return "";
  return kinds.at(static_cast<std::size_t>(letter - (is_pruned(id) ? 'A' : 'a')));
}

bool Contents::is_pruned(PartId id) const {
  return id >= 1 && id <= last_part() && parts[static_cast<std::size_t>(id - 1)] < 'a';
}

void Contents::note(const Part& part) {
  const auto place = static_cast<std::size_t>(part.id - 1);
  parts.resize(std::max(parts.size(), place + 1), kNoRow);
  parts[place] = kNoRow;
  if (part.kind.empty()) return;
  const auto number = std::ranges::find(kinds, part.kind) - kinds.begin();
  if (number == std::ssize(kinds)) kinds.push_back(part.kind);
  parts[place] = static_cast<char>((part.pruned ? 'A' : 'a') + number);
}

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
  const bool has_parts = !part_folders(root, 1).empty();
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
  sqlite3_busy_timeout(database, 60'000);

  Statement header(*this, "SELECT application_id, page_count FROM pragma_application_id, pragma_page_count");
  header.step();
  has_tables_ = header.number(1) > 0;
  if (!has_tables_ && !has_parts) return;
  const int version = format_version();
  if (header.number(0) != kApplicationId || version < 1)
    throw DamageError(path_.native(), "it is not a whole Topicsmith catalogue");
  if (version > kFormatVersion) {
    throw Error(fmt::format("{} has format version {}, and this Topicsmith reads up to {}. Upgrade Topicsmith",
                            path_.native(), version, kFormatVersion));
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
  const std::string message =
      fmt::format("cannot use {}: {}", path_.native(), code == 0 ? cause : std::generic_category().message(code));
  if (status == SQLITE_FULL || code == ENOSPC || code == EDQUOT) throw DiskFullError(message);
  throw Error(message);
}

void Catalogue::run(const std::string& sql) const { Statement(*this, sql).step(); }

void Catalogue::check(const std::string& pragma) const {
  Statement verdict(*this, "PRAGMA " + pragma);
  verdict.step();
  if (verdict.text(0) != "ok") throw DamageError(path_.native(), "it is not a whole Topicsmith catalogue");
}

int Catalogue::format_version() const {
  Statement version(*this, "PRAGMA user_version");
  version.step();
  return static_cast<int>(version.number(0));
}

std::vector<std::string> Catalogue::read_rows(const std::string& table, std::int64_t first, std::int64_t last) const {
  Statement next(*this, "SELECT id, body, checksum FROM " + table + " WHERE id BETWEEN ? AND ? ORDER BY id");
  next.bind(1, first);
  next.bind(2, last);
  std::vector<std::string> bodies;
  while (next.step()) {
    if (next.number(0) != first + std::ssize(bodies)) throw DamageError(path_.native(), "a row is missing");
    if (checksum_of(bodies.emplace_back(next.text(1))) != next.number(2))
      throw DamageError(path_.native(), "a row is altered");
  }
  return bodies;
}

template <class Row>
std::vector<Row> Catalogue::parse_rows(const std::string& table, std::int64_t first, std::int64_t last) const {
  std::vector<Row> rows;
  for (const std::string& body : read_rows(table, first, last)) {
    // The checksum does not cover the key.
    if (rows.emplace_back(parse_json<Row>(body)).id != first++)
      throw DamageError(path_.native(), "a row's number is altered");
  }
  return rows;
}

std::optional<Part> Catalogue::part(PartId id) const {
  std::vector<Part> rows = parse_rows<Part>("parts", id, id);
  return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

std::vector<Revision> Catalogue::revisions(std::int64_t last) const {
  if (last == 0) return {};
  std::vector<Revision> revisions = parse_rows<Revision>("revisions", 1, last);
  if (std::ssize(revisions) != last) throw DamageError(path_.native(), "a row is missing");
  return revisions;
}

Catalogue::Head Catalogue::head_of_format_1() const {
  check();
  Head head{.format_version = 1, .parts = parse_rows<Part>("parts", 1, kToTheEnd)};
  for (Revision& revision : parse_rows<Revision>("revisions", 1, kToTheEnd)) {
    for (const PartId id : std::exchange(revision.pruned, {})) {
      if (id < 1 || id > std::ssize(head.parts)) throw DamageError(path_.native(), "a row is missing");
      head.parts[static_cast<std::size_t>(id - 1)].pruned = true;
    }
    head.revision = std::move(revision);
  }
  head.contents.revision = head.revision.id;
  for (const Part& part : head.parts) head.contents.note(part);
  return head;
}

Catalogue::Head Catalogue::head_in_transaction() const {
  if (format_version() == 1) return head_of_format_1();
  const auto only = [&](auto rows) {
    if (rows.size() != 1) throw DamageError(path_.native(), "a row is missing");
    return std::move(rows.front());
  };
  Head head{.format_version = format_version(), .contents = parse_json<Contents>(only(read_rows("contents", 1, 1)))};
  if (const std::int64_t last = head.contents.revision; last > 0)
    head.revision = only(parse_rows<Revision>("revisions", last, last));
  for (const auto& [role, id] : head.revision.parts) head.parts.push_back(only(parse_rows<Part>("parts", id, id)));
  return head;
}

Catalogue::Head Catalogue::head() const {
  if (!has_tables_) return {};
  if (sqlite3_get_autocommit(database_.get()) == 0) return head_in_transaction();
  Head head;
  in_transaction("DEFERRED", [&] { head = head_in_transaction(); });
  return head;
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
  Statement insert(*this, "REPLACE INTO " + table + " VALUES (?, ?, ?)");
  insert.bind(1, id);
  insert.bind(2, body);
  insert.bind(3, checksum_of(body));
  insert.step();
}

void Catalogue::in_transaction(const std::string& mode, FunctionRef<void()> work) const {
  run("BEGIN " + mode);
  try {
    work();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Catalogue::write(FunctionRef<void()> work) {
  run("PRAGMA synchronous = EXTRA");  // the journal's removal is the commit, so that must be synced too
  run("PRAGMA secure_delete = ON");
  in_transaction("IMMEDIATE", [&] {
    // Later formats have two more tables than format 1, so a new catalogue is made in the same two steps.
    const int version = format_version();
    if (version == 0) {
      run(fmt::format("PRAGMA application_id = {}", kApplicationId));
      for (const char* table : {"parts", "revisions"}) run(table_named(table));
    }
    if (version < 2) {
      for (const char* table : {"contents", "assessments"}) run(table_named(table));
      write_row("contents", 1, exact_json(head_of_format_1().contents));
    }
    if (version < kFormatVersion) run(fmt::format("PRAGMA user_version = {}", kFormatVersion));
    work();
  });
  has_tables_ = true;
}

void Catalogue::create_tables() {
  if (!has_tables_) write([] {});
}

void Catalogue::commit(const Contents& contents, const RowChanges& changes) {
  write([&] {
    write_row("contents", 1, exact_json(contents));
    for (const auto& [id, part] : changes.parts) {
      if (part.kind.empty()) run(fmt::format("DELETE FROM parts WHERE id = {}", id));
      if (!part.kind.empty()) write_row("parts", id, exact_json(part));
    }
    for (const Revision& revision : changes.revisions) write_row("revisions", revision.id, exact_json(revision));
    if (!changes.rewrite_assessment) return;
    std::int64_t id = 0;
    for (const std::string& body : assessments()) write_row("assessments", ++id, changes.rewrite_assessment(body));
  });
}

void Catalogue::compact() {
  run("PRAGMA temp_store = MEMORY");  // or a copy would be written outside the workspace
  run("VACUUM");
}

std::int64_t Catalogue::assessment_count() const {
  if (format_version() < 2) return 0;
  Statement last(*this, "SELECT max(id) FROM assessments");
  last.step();
  return last.number(0);
}

std::vector<std::string> Catalogue::assessments(std::int64_t after) const {
  if (format_version() < 2) return {};
  if (after == 0) check("quick_check(assessments)");  // nothing else would show that the last rows are lost
  return read_rows("assessments", after + 1, kToTheEnd);
}

void Catalogue::add_assessment(FunctionRef<std::string()> make_body) {
  write([&] { write_row("assessments", assessment_count() + 1, make_body()); });
}

}  // namespace topicsmith
