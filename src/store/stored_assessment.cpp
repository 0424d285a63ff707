#include "topicsmith/store/stored_assessment.h"

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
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

void check_names(const Assessment& added, const Assessment& all, const Corpus& corpus) {
  const StringMap<std::size_t> documents = numbers_by_id(corpus);
  std::set<std::string> queries;
  for (const AssessedQuery& query : all.queries) queries.insert(query.id);
  const auto check_query = [&](const std::string& id) {
    if (!queries.contains(id))
      throw Error("there is no query " + quote(id) + ". Add it with: topicsmith assess WS queries FILE");
  };
  const auto check_document = [&](const std::string& id) {
    if (!documents.contains(id)) throw Error("no document has the id " + quote(id));
  };
  for (const Answer& answer : added.answers) {
    check_query(answer.query);
    for (const RankedId& hit : answer.documents) check_document(hit.document);
  }
  for (const Judgement& vote : added.judgements) {
    check_query(vote.query);
    check_document(vote.document);
  }
}

}  // namespace

StringMap<std::size_t> numbers_by_id(const Corpus& corpus) {
  StringMap<std::size_t> numbers;
  for (std::size_t document = 0; document < corpus.size(); ++document) numbers.emplace(corpus[document].id(), document);
  return numbers;
}

Assessment load_assessment(const Snapshot& snapshot) {
  std::vector<const Part*> parts;
  for (const Part* part = snapshot.find(kAssessmentPart); part != nullptr;) {
    parts.push_back(part);
    const std::optional<PartId> previous = kAssessmentPart.description(*part);
    part = previous ? &snapshot.part(*previous) : nullptr;
  }
  Assessment all;
  std::ranges::reverse(parts);
  for (const Part* part : parts) {
    auto [queries, answers, judgements] = snapshot.records(kAssessmentPart, *part);
    std::ranges::move(queries, std::back_inserter(all.queries));
    std::ranges::move(answers, std::back_inserter(all.answers));
    std::ranges::move(judgements, std::back_inserter(all.judgements));
  }
  Assessment latest;
  latest.merge(std::move(all));
  return latest;
}

AssessmentCounts store_assessment(Change& change, Assessment earlier, const Assessment& added,
                                  const Corpus& documents) {
  check_queries(added, earlier);
  Assessment all = std::move(earlier);
  all.merge(added);
  check_names(added, all, documents);
  const Part* previous = change.state().find(kAssessmentPart);
  change.add_records(kAssessmentPart, added, previous == nullptr ? std::nullopt : std::optional(previous->id));
  return {all.queries.size(), all.answers.size(), all.judgements.size()};
}

bool has_same_documents(const Assessment& assessment, const Corpus& before, const Corpus& after) {
  const StringMap<std::size_t> old_numbers = numbers_by_id(before);
  const StringMap<std::size_t> new_numbers = numbers_by_id(after);
  const auto is_same = [&](const std::string& id) {
    return old_numbers.contains(id) && new_numbers.contains(id) &&
           before[old_numbers.at(id)].text() == after[new_numbers.at(id)].text();
  };
  return std::ranges::all_of(assessment.judgements, is_same, &Judgement::document) &&
         std::ranges::all_of(assessment.answers, [&](const Answer& answer) {
           return std::ranges::all_of(answer.documents, is_same, &RankedId::document);
         });
}

}  // namespace topicsmith
