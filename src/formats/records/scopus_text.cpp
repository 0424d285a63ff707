#include "topicsmith/formats/records/scopus_text.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

/// Of a line such as "AUTHOR KEYWORDS: …"; empty for any other.
std::string_view scopus_label(std::string_view line) {
  const std::size_t end = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ /");
  return end != std::string_view::npos && line[end] == ':' ? line.substr(0, end) : "";
}

bool starts_with_year(std::string_view line) {
  return line.size() >= 6 && line[0] == '(' && line[5] == ')' && parse_count(line.substr(1, 4));
}

/// The journal's name may have commas, and ends before the volume, the pages or the citations.
std::string scopus_journal(std::string_view source) {
  std::size_t end = source.find(", ");
  const auto goes_on = [](std::string_view rest) {
    return rest.find_first_of("0123456789(.") != 0 && !rest.starts_with("pp.") && !rest.starts_with("p.") &&
           !rest.starts_with("art. no") && !rest.starts_with("Cited ");
  };
  while (end != std::string_view::npos && goes_on(source.substr(end + 2))) end = source.find(", ", end + 2);
  return std::string(trim(source.substr(0, end)));
}

/// "Reed A., Lund B.", or in older exports "Reed, A., Lund, B.".
std::vector<std::string> scopus_authors(std::string_view line) {
  std::vector<std::string> authors;
  while (!line.empty()) {
    const std::size_t end = std::min({line.find("., "), line.find(".; "), line.size()});
    authors.emplace_back(trim(line.substr(0, end + 1)));
    line.remove_prefix(std::min(end + 3, line.size()));
  }
  return authors;
}

class ScopusRecords : public Stream<Reference> {
 public:
  explicit ScopusRecords(LineReader& text) : text_(text) {}

  std::optional<Reference> next() override {
    while (const auto whole = text_.next()) {
      const std::string_view line = trim(*whole);
      std::optional<Reference> last;
      // A list of references has such lines too, but is under a label.
      if (starts_with_year(line) && !previous_.empty() && !in_references_) {
        last = std::exchange(open_, Reference{.place = text_.place(),
                                              .title = previous_,
                                              .year = std::string(line.substr(1, 4)),
                                              .journal = scopus_journal(line.substr(6))});
        if (opening_ != previous_) open_->authors = scopus_authors(opening_);
      } else if (open_) {
        add(line);
      }
      if (previous_.empty()) opening_ = line;
      previous_ = line;
      if (last) return last;
    }
    return std::exchange(open_, std::nullopt);
  }

 private:
  void add(std::string_view line) {
    const std::string_view label = scopus_label(line);
    const std::string_view value = trim(line.substr(label.empty() ? 0 : label.size() + 1));
    if (!label.empty() || line.empty()) in_references_ = label == "REFERENCES";
    if (label == "ABSTRACT") open_->abstract = value;
    if (label == "DOI" && open_->doi.empty()) open_->doi = value;
    if (label == "DOCUMENT TYPE") open_->type = value;
    if (label.ends_with(" KEYWORDS")) add_items(value, ";", open_->keywords);
    if (const std::size_t at = line.find("2-s2.0-"); at != std::string_view::npos && open_->id.empty())
      open_->id = line.substr(at, line.find_first_not_of("0123456789", at + 7) - at);
  }

  LineReader& text_;
  std::optional<Reference> open_;
  std::string opening_;  // the first line of the paragraph
  std::string previous_;
  bool in_references_ = false;
};

}  // namespace

bool is_scopus_text(std::string_view start) {
  return start.starts_with("Scopus") && trim(start.substr(6, 40)).starts_with("EXPORT DATE:");
}

std::unique_ptr<Stream<Reference>> read_scopus_text(LineReader& text) { return std::make_unique<ScopusRecords>(text); }

}  // namespace topicsmith
