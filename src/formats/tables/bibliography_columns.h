#pragma once

#include <span>
#include <string>
#include <vector>

#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Gives the tables of Web of Science, Scopus, PubMed and IEEE Xplore the fields that references have in any format.
class BibliographyColumns {
 public:
  /// Nothing for another table. Otherwise it renames the columns that no option names, and makes the title and the
  /// abstract the usual prose, and the year the usual date.
  static std::optional<BibliographyColumns> adopt(std::span<std::string> names, InputOptions& options);

  /// Authors and keywords become lists.
  void mend(Cell& cell) const;

 private:
  bool commas_divide_authors_ = false;
  bool divides_ = true;  // unless the user names the separator
};

}  // namespace topicsmith
