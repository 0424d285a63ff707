#include "topicsmith/workspace/steps/replacing.h"

#include <algorithm>
#include <unordered_set>

#include "topicsmith/profiles/old_clients.h"
#include "topicsmith/store/living_corpus.h"

namespace topicsmith {
namespace {

bool are_equal(const Document& a, const Document& b) {
  const auto same = [](const auto& first, const auto& second) {
    return std::ranges::equal(std::as_bytes(std::span(first)), std::as_bytes(std::span(second)));
  };
  const bool same_cells = a.layout().empty() || a.cell_notes() == b.cell_notes();
  return same_cells && a.text() == b.text() && a.title_bytes() == b.title_bytes() && a.fields() == b.fields() &&
         a.date() == b.date() && a.kept() == b.kept() && same(a.counts(), b.counts()) &&
         same(a.members(), b.members()) && same(a.vectors().values, b.vectors().values);
}

}  // namespace

std::string_view whole_id(const Document& document, const CorpusDescription& about) {
  if (about.profiling) return client_of(document);
  const std::string_view id = document.id();
  const std::size_t mark = id.rfind('#');
  return about.has_passages() && mark != std::string_view::npos && parse_count(id.substr(mark + 1)) ? id.substr(0, mark)
                                                                                                    : id;
}

void replace_documents(StoredCorpus& corpus, ImportReport& report) {
  const CorpusDescription& about = corpus.description;
  const std::size_t first = corpus.last_append().begin;
  const Corpus added = corpus.documents.from(first);
  std::unordered_set<std::string_view> wholes;
  for (std::size_t d = 0; d < added.size() && (about.has_passages() || about.profiling); ++d)
    wholes.insert(whole_id(added[d], about));

  std::vector<std::size_t> removed;
  for (std::size_t d = 0; d < first; ++d) {
    const Document old = corpus.documents[d];
    const std::optional<std::size_t> again = corpus.documents.find(old.id(), first);
    if (again && are_equal(old, corpus.documents[*again])) {
      removed.push_back(*again);
      ++report.unchanged;
    } else if (again || (!wholes.empty() && wholes.contains(whole_id(old, about)))) {
      removed.push_back(d);
      ++report.replaced;
    }
  }
  std::ranges::sort(removed);
  const std::uint64_t duplicates = about.info.duplicates;
  remove_documents(corpus, removed);
  report.duplicates -= std::min(report.duplicates, duplicates - about.info.duplicates);
  corpus.description.arrived = about.documents_ever() - report.unchanged;
}

}  // namespace topicsmith
