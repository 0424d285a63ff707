#pragma once

#include <memory>
#include <string>
#include <vector>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/row.h"

// Exports of bibliographic databases and reference managers, all under the same names of fields.
namespace topicsmith {

struct Reference {
  SourceLine place;
  std::string id;
  std::string title;
  std::string abstract;
  std::vector<std::string> authors;
  std::string year;  // or any date that has one
  std::vector<std::string> keywords;
  std::string journal;
  std::string doi;
  std::string type;
};

/// A row for each record of RIS, BibTeX, or the tagged text of PubMed, Web of Science, Scopus or EndNote.
std::unique_ptr<Stream<Row>> read_references(std::vector<Source> files, Reading& reading);

bool is_references(const FileStart& start);

/// The pieces between the separators, trimmed, and added to `items`.
void add_items(std::string_view text, std::string_view separators, std::vector<std::string>& items);

}  // namespace topicsmith
