#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/context.h"
#include "topicsmith/base/stream.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/transaction_options.h"

namespace topicsmith {

/// Each has a row in format_table.cpp. Their names are listed in this order.
enum class InputFormat : std::uint8_t {
  kJson,  // JSON Lines or an array
  kCsv,
  kWorkbook,
  kMail,
  kReferences,
  kChat,
  kLines,
  kText,  // a document a file
  kMallet,
  kVowpalWabbit,
  kTopicNet,
  kUci,
  kMatrixMarket,
  kLdaC,
  kBatches,
  kTransactions,
  kTokenLists,  // in memory
  kDictionary,
  kCooccurrences,
  kModel,
};

/// The names that --format takes, between spaces.
std::string input_format_names();
InputFormat parse_input_format(std::string_view name);
std::string_view describe(InputFormat format);

/// Which fields of a table mean what. Letter case and padding do not matter in their names.
struct FieldRoles {
  std::vector<std::string> text;    // none means "text", or else the one with the prose; "title" is always read
  std::optional<std::string> id;    // none means "id"
  std::optional<std::string> date;  // none means "date"
  std::vector<std::string> modalities;
};

enum class DateOrder : std::uint8_t { kDayFirst, kMonthFirst };

constexpr Choices choices_of(DateOrder /*any*/) { return {"date order", "dmy mdy"}; }
char parse_delimiter(std::string_view text);

struct Source;

/// Documents that a program holds as tokens.
struct TokenLists {
  std::size_t size = 0;
  std::function<Record(std::size_t)> record;
};

using Tokenizer = std::function<std::vector<std::string>(const std::string& text)>;

/// How a workspace's documents were read. Where an option is left out, a reader falls back on this, unless its file
/// plainly says otherwise. See "What is remembered" in docs/input.md.
struct UsualReading {
  std::string format;                    // its name
  std::optional<std::string> extension;  // files with it are in that format, though they do not tell
  std::optional<std::string> encoding;   // of text that is not UTF-8
  std::string id_prefix;
  std::optional<std::string> sheet;
  std::optional<std::string> records;
  std::optional<char> delimiter;
  bool header = true;
  bool quotes = true;
  std::optional<std::string> list_separator;              // that the user gave
  std::map<std::string, std::string> guessed_separators;  // by field
  std::optional<DateOrder> date_order;
  bool ids = true;
  std::optional<std::string> vocabulary;  // an absolute path, or "none"
  bool zero_based = false;
  bool transpose = false;
};

struct InputOptions {
  std::vector<std::string> paths;
  std::shared_ptr<const Source> in_memory;  // in place of paths, and so is the next
  std::optional<TokenLists> token_lists;
  Tokenizer tokenizer;                  // turns prose into ready-made tokens
  std::optional<InputFormat> format;    // by default from each file's name and start
  std::optional<std::string> encoding;  // UTF-8, unless the file marks another
  FieldRoles fields;
  FieldRoles usual_fields;  // used where `fields` names none and the table has them
  std::optional<std::string> id_prefix;
  std::optional<int> split;  // words in a passage

  std::optional<std::string> sheet;    // of a workbook
  std::optional<std::string> records;  // the dotted path of the list of documents in JSON
  std::optional<char> delimiter;
  std::optional<bool> header;
  std::optional<bool> quotes;
  std::optional<std::string> list_separator;  // empty for none
  std::optional<DateOrder> date_order;

  std::optional<bool> ids;                // Vowpal Wabbit lines start with one
  std::optional<std::string> vocabulary;  // a file, or "none"
  std::optional<bool> zero_based;
  std::optional<bool> transpose;
  TransactionOptions transactions;

  UsualReading usual;
  bool are_queries = false;
  std::filesystem::path scratch_folder;  // none keeps scratch data in memory

  [[nodiscard]] const std::string& prefix() const { return id_prefix ? *id_prefix : usual.id_prefix; }
  /// As the options name them, or else the usual ones.
  [[nodiscard]] const std::vector<std::string>& text_fields() const {
    return fields.text.empty() ? usual_fields.text : fields.text;
  }
  /// For bytes that are known not to be UTF-8.
  [[nodiscard]] const std::optional<std::string>& other_encoding() const {
    return encoding ? encoding : usual.encoding;
  }
};

/// What the readers of one job share.
struct Reading {
  InputOptions options;
  Context context;
  std::vector<std::string> notes;                // what was odd or guessed, but could be read
  std::map<std::string, std::uint64_t> skipped;  // files of folders and archives, by kind
  std::uint64_t bytes = 0;                       // read so far, as stored
  std::vector<std::string> field_names;          // of all tables, in order of first appearance
  FieldRoles found_fields;                       // the text fields that were guessed
  UsualReading found;                            // and what else was
  std::vector<std::string> usual_notes;          // those of the notes that tell of the usual reading
  std::shared_ptr<const Profiling> profiling;    // that was learned from transactions

  /// Adds the note unless it is there.
  void note(std::string text);
  /// Says what was taken from the usual reading, though the file could not confirm it, and how to read it otherwise.
  void note_usual(std::string_view what, std::string_view way_out);
  /// For a look at a file that counts for nothing, or for another thread. It has only the encodings and the scratch
  /// folder.
  [[nodiscard]] Reading aside() const;
};

}  // namespace topicsmith
