#pragma once

#include "topicsmith/workspace/build.h"

namespace topicsmith {

/// Files of one kind.
struct PreviewedFormat {
  std::string name;         // as the option `format` takes it
  std::string description;  // or for files that are one document each, their ending
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

struct PreviewedColumn {
  std::string name;
  std::string heading;              // as the file writes it
  std::vector<std::string> values;  // of the first rows, cut short
};

struct PreviewedDocument {
  std::string id;
  std::string title;
  std::string text;  // cut short
};

struct EncoderOffer {
  std::string name;
  std::uint64_t bytes = 0;  // of its download, roughly
  bool cached = false;
};

/// What an import would make of some files. The columns, the documents and the language are those of the first file's
/// start, so the import may yet refuse a later row, or meet another language.
struct Preview {
  std::vector<PreviewedFormat> formats;
  std::map<std::string, std::uint64_t> skipped;  // files, by kind
  std::vector<PreviewedColumn> columns;
  // The columns that would be read as these.
  std::vector<std::string> text;
  std::optional<std::string> id;
  std::optional<std::string> date;
  std::optional<std::string> likely_date;  // where none is read as such: the first column of written dates
  std::optional<std::string> title;
  std::vector<std::string> sheets;
  std::optional<std::string> sheet;
  std::optional<TransactionColumns> purchases;  // if the table is read as them, or looks like them
  std::vector<PreviewedDocument> documents;
  std::optional<EncoderOffer> encoder;  // that `auto` would choose, if there is prose and a choice
  std::optional<std::string> problem;   // the import's refusal. The rest is what could still be read
  std::vector<std::string> notes;
};

/// It changes nothing, and reads the workspace only for an append.
Preview preview(const std::filesystem::path& root, const ImportSettings& settings, const Context& context = {});

}  // namespace topicsmith
