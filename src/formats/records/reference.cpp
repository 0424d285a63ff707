#include "topicsmith/formats/records/reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/records/bibtex.h"
#include "topicsmith/formats/records/file_rows.h"
#include "topicsmith/formats/records/scopus_text.h"
#include "topicsmith/formats/records/tagged_text.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {
namespace {

std::string first_year(std::string_view date) {
  for (std::size_t at = 0; at + 4 <= date.size(); ++at) {
    const std::uint64_t year = parse_count(date.substr(at, 4)).value_or(0);
    if (year >= 1000 && year < 2200) return std::to_string(year);
  }
  return "";
}

/// Without https://doi.org/ or the like.
std::string bare_doi(std::string_view doi) { return std::string(doi.substr(std::min(doi.find("10."), doi.size()))); }

class ReferenceRows : public Stream<Row> {
 public:
  ReferenceRows(const Source& file, Reading& reading) : reading_(reading), text_(file, reading) {
    const std::string_view head = text_.head();
    if (is_scopus_text(head)) {
      references_ = read_scopus_text(text_);
    } else if (is_tagged_text(head)) {
      references_ = read_tagged_text(text_, reading);
    } else if (is_bibtex(head) || file.extension().starts_with("bib")) {
      references_ = read_bibtex(text_, reading);
    } else {
      throw UnreadableFile(
          {file.name}, "damaged",
          "it does not start as RIS or BibTeX do, or the tagged text of PubMed, Web of Science, Scopus or "
          "EndNote. Export it again as RIS, or name its format with ‹format›");
    }
  }

  std::optional<Row> next() override {
    std::optional<Reference> reference = references_->next();
    if (!reference) return std::nullopt;
    if (reference->abstract == "[No abstract available]") reference->abstract.clear();
    std::erase_if(reference->authors,
                  [](const std::string& name) { return name.starts_with("[No ") || name == "[Anonymous]"; });
    std::set<std::string> seen;
    std::erase_if(reference->keywords, [&](const std::string& word) { return !seen.insert(field_key(word)).second; });
    if (reference->abstract.empty()) reading_.note("some records have no abstract, so only their titles are read");

    Row row{reference->place};
    const std::string doi = bare_doi(reference->doi);
    const std::string year = first_year(reference->year);
    add_cell(row, "id", reference->id.empty() ? doi : reference->id);
    add_cell(row, "title", std::move(reference->title));
    row.cells.push_back(prose_cell("abstract", std::move(reference->abstract), reading_.options));
    add_cell(row, "authors", std::move(reference->authors));
    add_cell(row, "year", year);
    add_cell(row, "date", year);
    add_cell(row, "keywords", std::move(reference->keywords));
    add_cell(row, "journal", std::move(reference->journal));
    add_cell(row, "doi", doi);
    add_cell(row, "type", std::move(reference->type));
    return row;
  }

 private:
  Reading& reading_;
  LineReader text_;
  std::unique_ptr<Stream<Reference>> references_;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_references(std::vector<Source> files, Reading& reading) {
  return read_files_in_turn(std::move(files), reading,
                            [&reading](const Source& file) { return std::make_unique<ReferenceRows>(file, reading); });
}

bool is_references(const FileStart& start) {
  return is_scopus_text(start.trimmed) || is_tagged_text(start.trimmed) || is_bibtex(start.trimmed);
}

void add_items(std::string_view text, std::string_view separators, std::vector<std::string>& items) {
  for (const std::string_view item : split(text, separators)) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
}

}  // namespace topicsmith
