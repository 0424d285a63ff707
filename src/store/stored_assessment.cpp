#include "topicsmith/store/stored_assessment.h"

#include <algorithm>
#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/assessment_amendment.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

/// What was found and judged would no longer be about it.
void check_queries(const Assessment& added, const Assessment& earlier) {
  for (const AssessedQuery& query : added.queries) {
    const auto known = std::ranges::find(earlier.queries, query.id, &AssessedQuery::id);
    if (known != earlier.queries.end() && (known->text != query.text || known->tokens != query.tokens)) {
      throw Error("the query " + quote(query.id) + " is there already, with other words. Give the new one another id");
    }
  }
}

void check_query_names(const Assessment& added, const Assessment& all) {
  std::set<std::string> queries;
  for (const AssessedQuery& query : all.queries) queries.insert(query.id);
  const auto check = [&](const std::string& id) {
    if (!queries.contains(id))
      throw Error("there is no query " + quote(id) + ". Add it with: topicsmith assess WS queries FILE");
  };
  for (const Answer& answer : added.answers) check(answer.query);
  for (const Judgement& vote : added.judgements) check(vote.query);
}

/// A sheet may come back after one of its documents was removed.
void check_documents(const Assessment& added, const Assessment& earlier, const Corpus& corpus) {
  std::set<std::string, std::less<>> unknown;
  unknown.merge(named_documents(added));
  for (std::size_t d = 0; d < corpus.size() && !unknown.empty(); ++d) {
    if (const auto found = unknown.find(corpus[d].id()); found != unknown.end()) unknown.erase(found);
  }
  if (unknown.empty()) return;
  const std::set<std::string> pooled = named_documents(earlier);
  for (const std::string& id : unknown) {
    if (!pooled.contains(id)) throw Error("no document has the id " + quote(id));
  }
}

void withdraw_records(Assessment& all, const Assessment& withdrawn) {
  for (const AssessedQuery& gone : withdrawn.queries) {
    std::erase_if(all.queries, [&](const AssessedQuery& query) { return query.id == gone.id; });
    std::erase_if(all.answers, [&](const Answer& answer) { return answer.query == gone.id; });
    std::erase_if(all.judgements, [&](const Judgement& vote) { return vote.query == gone.id; });
  }
  for (const Answer& gone : withdrawn.answers) {
    std::erase_if(all.answers, [&](const Answer& answer) {
      return answer.query == gone.query && answer.source == gone.source && answer.by_assessor == gone.by_assessor;
    });
  }
  for (const Judgement& gone : withdrawn.judgements) {
    std::erase_if(all.judgements, [&](const Judgement& vote) {
      return vote.query == gone.query && vote.assessor == gone.assessor && vote.document == gone.document;
    });
  }
}

/// Newest first.
std::vector<const Part*> chain_of_format_1(const Snapshot& snapshot) {
  std::vector<const Part*> parts;
  for (const Part* part = snapshot.find(kAssessmentPart); part != nullptr;) {
    parts.push_back(part);
    const std::optional<PartId> previous = kAssessmentPart.description(*part);
    part = previous ? &snapshot.part(*previous) : nullptr;
  }
  return parts;
}

/// The records of a snapshot's series, as far as they have been read.
class AssessmentReader {
 public:
  explicit AssessmentReader(const Snapshot& snapshot) : series_(snapshot.revision.assessment) {
    if (series_ != 0) return;
    const std::vector<const Part*> chain = chain_of_format_1(snapshot);
    for (const Part* part : chain | std::views::reverse) take(snapshot.records(kAssessmentPart, *part));
  }

  /// With the rows that were added since the last call.
  Assessment& read_on(const Catalogue& catalogue) {
    for (const std::string& body : catalogue.assessments(rows_)) {
      ++rows_;
      auto saved = parse_json<AssessmentAmendment>(body);
      if (saved.series != series_) continue;
      withdraw_records(all_, saved.withdrawn);
      withdraw_records(unmerged_, saved.withdrawn);
      take(std::move(saved.records));
    }
    all_.merge(std::exchange(unmerged_, {}));
    return all_;
  }

 private:
  void take(Assessment records) {
    std::ranges::move(records.queries, std::back_inserter(unmerged_.queries));
    std::ranges::move(records.answers, std::back_inserter(unmerged_.answers));
    std::ranges::move(records.judgements, std::back_inserter(unmerged_.judgements));
  }

  std::int64_t series_;
  std::int64_t rows_ = 0;
  Assessment unmerged_;  // since each merge indexes all the records
  Assessment all_;
};

/// Any writer finishes what a killed erasure left, unless another is at work and so has done it.
void help_wiping(const std::filesystem::path& root) {
  try {
    const Change tidying(root, false);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

Catalogue catalogue_to_assess(const Snapshot& snapshot) {
  for (const std::filesystem::path& path : {snapshot.root, Catalogue::path_in(snapshot.root)}) require_writable(path);
  Catalogue catalogue(snapshot.root, false);
  catalogue.check();
  return catalogue;
}

AssessmentCounts counts_of(const Assessment& all) {
  return {all.queries.size(), all.answers.size(), all.judgements.size()};
}

/// Others wait while `make_body` runs.
void add_assessment_row(Catalogue& catalogue, const Snapshot& snapshot, FunctionRef<std::string()> make_body) {
  bool is_wiping = false;
  catalogue.add_assessment([&] {
    const Contents now = catalogue.head().contents;
    if (now.erased_at > snapshot.revision.id)
      throw Error("documents were erased while this command ran, so nothing was saved. Run it again");
    is_wiping = now.wiping;
    return make_body();
  });
  if (is_wiping) help_wiping(snapshot.root);
}

}  // namespace

std::set<std::string> named_documents(const Assessment& assessment) {
  std::set<std::string> ids;
  for (const Answer& answer : assessment.answers) {
    for (const RankedId& hit : answer.documents) ids.insert(hit.document);
  }
  for (const Judgement& vote : assessment.judgements) ids.insert(vote.document);
  return ids;
}

Assessment load_assessment(const Snapshot& snapshot) {
  return std::move(AssessmentReader(snapshot).read_on(Catalogue(snapshot.root, false)));
}

AssessmentCounts save_assessment(const Snapshot& snapshot, const Corpus& documents,
                                 FunctionRef<Assessment(const Assessment&)> make, const Context& context) {
  Catalogue catalogue = catalogue_to_assess(snapshot);
  AssessmentReader reader(snapshot);
  Assessment& all = reader.read_on(catalogue);
  const Assessment added = make(all);
  check_documents(added, all, documents);
  context.check();
  // The slow part is over, so that others wait only for this.
  add_assessment_row(catalogue, snapshot, [&] {
    check_queries(added, reader.read_on(catalogue));
    all.merge(added);
    check_query_names(added, all);
    return exact_json(SavedAssessment{snapshot.revision.assessment, added});
  });
  return counts_of(all);
}

AssessmentCounts amend_assessment(const Snapshot& snapshot, FunctionRef<AssessmentAmendment(const Assessment&)> make) {
  Catalogue catalogue = catalogue_to_assess(snapshot);
  AssessmentReader reader(snapshot);
  reader.read_on(catalogue);
  add_assessment_row(catalogue, snapshot, [&] {
    AssessmentAmendment amendment = make(reader.read_on(catalogue));
    amendment.series = snapshot.revision.assessment;
    return exact_json(amendment);
  });
  return counts_of(reader.read_on(catalogue));
}

bool set_assessment_aside(Change& change, const Snapshot& before, const Corpus& documents) {
  if (before.revision.id == 0) return false;
  const std::set<std::string> ids = named_documents(load_assessment(before));
  if (ids.empty()) return false;
  const Corpus earlier = StoredCorpus::load(before, /*with_vectors=*/false).documents;
  std::ptrdiff_t lead = 0;  // of those that are the same
  for (const std::string& id : ids) {
    const auto was = earlier.find(id);
    const auto is = documents.find(id);
    if (was) lead += is && earlier[*was].text() == documents[*is].text() ? 1 : -1;
  }
  if (lead < 0) change.start_assessment_series();
  return lead < 0;
}

void keep_assessment(Change& change, const Snapshot& before) {
  const std::vector<const Part*> chain = chain_of_format_1(before);
  const Part* earlier = change.state().find(kAssessmentPart);
  if (!chain.empty() && (earlier == nullptr || std::ranges::count(chain, earlier) > 0))
    change.make_current(kAssessmentPart, chain.front()->id);
}

}  // namespace topicsmith
