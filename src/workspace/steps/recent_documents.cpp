#include "topicsmith/workspace/steps/recent_documents.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {
namespace {

/// Those that are known, ascending.
std::vector<Date> sorted_dates(const Corpus& corpus) {
  std::vector<Date> dates;
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    if (corpus[d].date() != 0) dates.push_back(corpus[d].date());
  }
  std::ranges::sort(dates);
  return dates;
}

OldAndRecent around_date(const Corpus& corpus, const std::string& since, std::vector<std::string>& notes) {
  const Date first = clear_date(since);
  if (first == 0) throw UsageError("write the date " + quote(since) + " as 2024-03-01, 2024-03 or 2024");
  OldAndRecent sides;
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    if (const Date date = corpus[d].date(); date != 0)
      (start_of(date) >= start_of(first) ? sides.recent : sides.old).push_back(d);
  }
  if (sides.old.empty() || sides.recent.empty()) {
    const std::vector<Date> dates = sorted_dates(corpus);
    if (dates.empty()) throw UsageError("the documents have no dates. Import them with ‹date›, or leave out ‹since›");
    throw UsageError(fmt::format("no document is from {} {}; the dates run from {} to {}",
                                 sides.old.empty() ? "before" : "on or after", iso_date(first), iso_date(dates.front()),
                                 iso_date(dates.back())));
  }
  if (const std::size_t undated = corpus.size() - sides.old.size() - sides.recent.size(); undated > 0)
    notes.push_back("left out " + count_of(undated, "document") + " without a date");
  return sides;
}

OldAndRecent around_append(const StoredCorpus& corpus, std::vector<std::string>& notes) {
  const Range appended = corpus.last_append();
  OldAndRecent sides;
  for (std::size_t d = 0; d < corpus.documents.size(); ++d)
    (appended.contains(d) ? sides.recent : sides.old).push_back(d);
  if (const auto& profiling = corpus.description.profiling; profiling && !profiling->rules.per && appended.size() > 0) {
    notes.emplace_back(
        "this compares the clients who have bought since with the others, each by all their purchases. To compare "
        "periods, import with ‹per=month›");
  }
  if (!sides.old.empty() && !sides.recent.empty()) return sides;
  std::string note = sides.recent.empty() ? "there are no appended documents to compare. Import more with ‹append›"
                                          : "there are no documents from before the last append to compare it with";
  if (const std::vector<Date> dates = sorted_dates(corpus.documents); !dates.empty() && dates.front() < dates.back()) {
    const Date date = std::max(dates[dates.size() * 9 / 10], *std::ranges::upper_bound(dates, dates.front()));
    note += fmt::format(". ‹since={}› compares the latest documents with the rest", iso_date(date));
  }
  notes.push_back(std::move(note));
  return sides;
}

/// Training passes over rare words, and a new subject's own are rare at first.
std::vector<std::vector<TokenId>> telling_tokens(const StoredCorpus& corpus) {
  if (!corpus.description.analyzer.prose || corpus.dictionary) return corpus.usable_tokens();
  FrequencyFilter filter = corpus.description.filter;
  filter.min_df = filter.min_df.value_or(Amount{2});
  return filter_tokens(corpus.vocabulary, corpus.documents.size(), true, filter);
}

}  // namespace

RecentDocuments::RecentDocuments(const Workspace& workspace, const std::optional<std::string>& since,
                                 const Context& context)
    : all(since ? around_date(workspace.corpus().documents, *since, notes) : around_append(workspace.corpus(), notes)) {
  if (all.old.empty() || all.recent.empty()) return;
  tokens = telling_tokens(workspace.corpus());
  distinct.emplace(workspace.indexed(), all, workspace.corpus().description.has_passages(), context);
  groups = find_recent_groups(workspace.indexed(), *distinct, tokens, context);
}

}  // namespace topicsmith
