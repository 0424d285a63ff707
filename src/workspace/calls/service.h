#pragma once

#include <any>
#include <filesystem>
#include <memory>
#include <mutex>

#include "topicsmith/curation/level_trainer.h"
#include "topicsmith/workspace/build.h"
#include "topicsmith/workspace/calls/option_table.h"
#include "topicsmith/workspace/calls/spelling.h"
#include "topicsmith/workspace/workspace.h"

// How the fronts call operations: by name, with a table of options, for a result that they print or take as JSON.
namespace topicsmith {

/// What a call may bring that JSON cannot hold.
struct Attachments {
  std::shared_ptr<const Source> documents;  // JSON Lines
  std::optional<TokenLists> token_lists;
  std::shared_ptr<const Source> clients;  // CSV, and so is the next
  std::shared_ptr<const Source> groups;
  Tokenizer tokenizer;
  Lemmatizer lemmatizer;
  PhiTermMaker regularizer;
  TopicJudge judge;
  GivenVectors vectors;
};

using TextSink = FunctionRef<void(std::string_view)>;

struct Result {
  std::any value;  // of the type that the operation's `run` returns
  std::vector<std::string> notes;
  /// Writes it in pieces, and adds the notes that a streamed result has only at its end.
  void (*write_json)(Result&, const Speller&, TextSink);
};

class Service;

/// One call in progress.
struct Call {
  Service& service;
  const std::filesystem::path& root;
  const Attachments& attachments;
  const Context& context;

  [[nodiscard]] std::shared_ptr<const Workspace> workspace() const;
};

/// An operation with values for its options.
struct PreparedCall {
  std::string_view operation;
  OptionTable options;
  std::function<Result(const Call&)> run;
  std::optional<int> threads;
};

/// The TypeScript types of results, by name.
using TypeNames = std::map<std::string, std::string>;

struct Operation {
  std::string_view summary;
  std::string_view example;  // command lines
  void (*declare)(PreparedCall&);
  std::string (*result_type)(TypeNames&);
  bool is_heavy = false;  // it only reads, but holds as much as the corpus meanwhile
  std::string_view name;  // that of its file
};

/// One for each file of operations/. The build writes this list.
const std::vector<Operation>& all_operations();

/// Null if there is none.
const Operation* find_operation(std::string_view name);

/// With the defaults. Without an operation, it has only the options that all of them have.
std::unique_ptr<PreparedCall> prepare_call(const Operation* operation);

/// A workspace's folder, and the state of it that was last opened. Many threads may call it.
class Service {
 public:
  /// `own_vectors` gives queries and new texts theirs, where the workspace's are the user's own.
  explicit Service(std::filesystem::path root, std::shared_ptr<const Embedder> own_vectors = nullptr)
      : root_(std::move(root)), embedders_(std::make_shared<Embedders>(std::move(own_vectors))) {}

  /// With JSON in and out, for Python and the server. The server's arguments cannot reach outside the workspace.
  std::string call(Front front, std::string_view operation, std::string_view arguments, const Context& context = {},
                   const Attachments& attachments = {});

  /// `use` gets the result within the call's limit of threads, since a streamed one is made while it is read.
  void run(const PreparedCall& call, FunctionRef<void(Result&)> use, const Context& context,
           const Attachments& attachments = {});
  std::string run_for_json(const PreparedCall& call, Front front, const Context& context,
                           const Attachments& attachments = {});

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  /// They outlast revisions.
  [[nodiscard]] const std::shared_ptr<Embedders>& embedders() const { return embedders_; }

  /// It stays open until anyone changes the workspace, or one of its files.
  std::shared_ptr<const Workspace> current();

 private:
  std::filesystem::path root_;
  std::shared_ptr<Embedders> embedders_;
  std::mutex opening_;
  std::string stamp_;
  std::shared_ptr<const Workspace> workspace_;
};

/// In quotation marks, and safe for a terminal.
std::string display_string(std::string_view text);

/// Sets options from the text of a JSON object.
void set_from_json(const OptionTable& options, std::string_view json, Origin origin = {});

/// Sets them from what a command line gave for each.
void set_from_typed(const OptionTable& options, const std::map<std::string, std::vector<std::string>>& typed);

}  // namespace topicsmith
