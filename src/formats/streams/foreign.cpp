#include "topicsmith/formats/streams/foreign.h"

#include <fmt/core.h>

#include <array>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/package_parts.h"

namespace topicsmith {
namespace {

constexpr std::string_view kConvertWord =
    "Save them as .docx, or convert them: libreoffice --headless --convert-to docx FILE...";
constexpr std::string_view kConvertPickle =
    "Opening one would run the code in it. Load it where it was made, and save the documents or Φ as CSV";

constexpr auto kForeignKinds = std::to_array<ForeignKind>({
    {"Old and binary Excel", "xls xlsb", "",
     "Save them as .xlsx, or run libreoffice --headless --convert-to xlsx FILE"},
    {"Old Word and RTF", "doc rtf", "{\\rtf", kConvertWord},
    {"Outlook", "msg pst ost olm", "!BDN",
     "Convert them to .eml or mbox: msgconvert FILE.msg, or readpst -e FILE.pst from the package pst-utils"},
    {"Word and Excel", "", "\xD0\xCF\x11\xE0", "Convert them to text or CSV with Save As"},
    {"Parquet", "parquet pq", "PAR1\x15",
     "The Python package's command reads those on disk that are named .parquet, given pyarrow. Or convert them: "
     "pandas.read_parquet(FILE).to_json(OUT, orient='records', lines=True)"},
    {"Arrow", "feather arrow", "ARROW1",
     "Convert them to JSON Lines: pandas.read_feather(FILE).to_json(OUT, orient='records', lines=True)"},
    {"Old PowerPoint", "ppt pps", "",
     "Save them as .pptx, or convert them: libreoffice --headless --convert-to pptx FILE..."},
    {"Kindle and DjVu", "mobi azw azw3 djvu", "", "Convert them to EPUB or PDF"},
    {"Pickle", "pkl pickle joblib", "\x80\x02", kConvertPickle},
    {"Pickle", "", "\x80\x03", kConvertPickle},
    {"Pickle", "", "\x80\x04", kConvertPickle},
    {"Pickle", "", "\x80\x05", kConvertPickle},
    {"Java-serialised", "", "\xAC\xED", "Give the text that `mallet import-file` was given, with ‹format=mallet›"},
    {"SQLite", "sqlite sqlite3", "SQLite format 3",
     "Convert a table to CSV: sqlite3 -csv -header FILE 'select * from T'"},
    {"7z and RAR", "7z rar", "", "Unpack them, and name the folder"},
    {"Image", "png jpg jpeg gif tif tiff webp", "\x89PNG", "Convert scans to text with OCR, such as tesseract"},
});

}  // namespace

std::optional<ForeignKind> foreign_kind(const Source& source, std::string_view start) {
  const std::string extension = source.extension();
  for (const ForeignKind& kind : kForeignKinds) {
    if (is_one_of(extension, kind.extensions)) return kind;
  }
  if (is_named_as_package(source) && start.starts_with("\xD0\xCF")) return std::nullopt;  // it may be locked
  for (const ForeignKind& kind : kForeignKinds) {
    if (!kind.signature.empty() && start.starts_with(kind.signature)) return kind;
  }
  return std::nullopt;
}

UnreadableFile foreign_error(const Source& source, const ForeignKind& kind) {
  return {{source.name}, kind.name, fmt::format("{} files cannot be read. {}", kind.name, kind.advice)};
}

void refuse_foreign(const Source& source, const ForeignKind& kind) { throw foreign_error(source, kind); }

}  // namespace topicsmith
