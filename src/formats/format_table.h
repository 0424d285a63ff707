#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/input_parts.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/package_parts.h"

// All that the rest of the layer knows of each format. The rows are in format_table.cpp.
namespace topicsmith {

struct Row;

/// A format's tests of a file, from the surest kind of sign to the weakest. Every format is asked for one kind before
/// any is asked for the next, and within a kind the earlier row wins. A format sets only those that it has.
struct Sniffers {
  using Test = bool (*)(const FileStart&);

  Test signature = nullptr;               // holds even for an empty or binary file, and against --format
  Test opening = nullptr;                 // the first characters
  bool (*name)(const Source&) = nullptr;  // besides the extensions; also picks files out of a folder
  Test lines = nullptr;                   // what most lines have
  Test shape = nullptr;                   // a guess, which is not made for one of several text files
  /// For a kind of CSV, which is asked once a file is known to be a table.
  bool (*table)(const FileStart&, const TableStart&) = nullptr;
};

struct Format {
  enum class Content : std::uint8_t { kProse, kTokens, kNoDocuments };

  /// Groups of InputOptions. One that no format of the input takes is an error.
  enum Options : std::uint16_t {
    kFieldRoles = 1U << 0U,
    kDates = 1U << 1U,
    kLists = 1U << 2U,
    kPassages = 1U << 3U,
    kDialect = 1U << 4U,
    kHeader = 1U << 5U,
    kLineIds = 1U << 6U,
    kVocabulary = 1U << 7U,
    kMatrixLayout = 1U << 8U,
    kPurchases = 1U << 9U,
    kRecordsPath = 1U << 10U,
    kSheet = 1U << 11U,
  };

  InputFormat id;
  std::string_view names;        // for --format, between spaces; the first is shown
  std::string_view description;  // completes "the file is"
  Content content;
  std::string_view extensions;
  Sniffers sniff;
  unsigned options = 0;
  OpenPart open = nullptr;  // none for a format without documents
  /// Of a format with named fields, before they are made documents.
  std::unique_ptr<Stream<Row>> (*rows)(InputPart& part, Reading& reading) = nullptr;
  bool joins_files = false;  // one reader takes all the files in a row
  bool notes_guess = false;  // it may be mistaken, unless the file's name gave it

  [[nodiscard]] bool takes(Options group) const { return (options & group) != 0; }
};

/// In the order in which they are sniffed.
std::span<const Format> all_formats();
const Format& format_of(InputFormat id);

/// A kind of file that is one document. Any mix of them is read together, as the format `text`.
struct DocumentFormat {
  std::string_view extensions;
  bool (*sniff)(std::string_view start) = nullptr;
  /// `start` is the file's first piece, and lasts until the file is opened again. `reading` is this file's own.
  Page (*read)(const Source& file, std::string_view start, Reading& reading) = nullptr;
  PackageKind package = PackageKind::kNone;
  bool is_binary = false;  // so no other format can read it
};

/// The one that a package's members give, or else the first that the extension or the start suits. Null if there is
/// none.
const DocumentFormat* find_document_format(const Source& file, std::string_view start = "");

}  // namespace topicsmith
