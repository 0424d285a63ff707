#include "topicsmith/store/record_scrubbing.h"

#include <fmt/core.h>

#include "topicsmith/base/column.h"
#include "topicsmith/store/assessment_amendment.h"

namespace topicsmith {

void RecordScrubber::blank(std::string& text, const std::string& owner) {
  std::string rest = words_.blanked(text);
  if (rest != text) blanked.insert(owner);
  text = std::move(rest);
}

void RecordScrubber::scrub(Ledger& ledger) {
  for (Mark& mark : ledger.marks) {
    blank(mark.name, "mark " + mark.id);
    blank(mark.note, "mark " + mark.id);
    std::erase_if(mark.sunk, [&](const std::string& key) { return words_.has_lost(key); });
    if (gutted_.contains({mark.part, mark.topic})) mark.withdraw();  // what is left is not what was judged
  }
  ledger.drop_blank_marks();
}

void RecordScrubber::scrub(BankReport& bank) const {
  if (bank.topics.empty()) return;
  const Snapshot& snapshot = change_.state();
  const Model model = load_model_as_stored(snapshot, snapshot.part(bank.part));
  for (std::size_t t = 0; t < bank.topics.size(); ++t) {
    const Draft topic = draft_of(model.levels.front(), t);
    bank.topics[t].name = topic.name;
    bank.topics[t].words = top_words(topic, model.dictionary);
  }
}

void RecordScrubber::scrub(CorrectionRecords& records) const {
  std::erase_if(records.corrections,
                [&](const DocumentCorrection& given) { return words_.ids.contains(given.document); });
}

void RecordScrubber::scrub(Profiling& profiling) const {
  std::erase_if(profiling.labels, [&](const auto& label) { return words_.has_lost(label.first); });
  std::erase_if(profiling.groups,
                [&](const auto& code) { return words_.has_erased(code.first) || words_.has_erased(code.second); });
}

void RecordScrubber::scrub(Assessment& assessment) {
  const auto rename = [&](std::string& id) {
    if (words_.blanked(id) == id) return;
    const std::string fresh = fmt::format("erased-{}-{}", change_.state().revision.id, query_ids_.size() + 1);
    id = query_ids_.try_emplace(id, fresh).first->second;
  };
  for (AssessedQuery& query : assessment.queries) {
    rename(query.id);
    std::string title = query.text.substr(0, query.title_bytes);
    std::string body = query.text.substr(query.title_bytes);
    blank(title, "query " + query.id);
    blank(body, "query " + query.id);
    query.text = title + body;
    query.title_bytes = static_cast<std::uint32_t>(title.size());
    std::erase_if(query.tokens, [&](const auto& token) { return words_.has_erased(std::get<1>(token)); });
  }
  for (Answer& answer : assessment.answers) {
    rename(answer.query);
    std::erase_if(answer.documents, [&](const RankedId& hit) { return words_.ids.contains(hit.document); });
  }
  std::erase_if(assessment.judgements, [&](const Judgement& vote) { return words_.ids.contains(vote.document); });
  for (Judgement& vote : assessment.judgements) rename(vote.query);
}

std::string RecordScrubber::scrubbed_assessment(const std::string& body) {
  auto saved = parse_json<AssessmentAmendment>(body);
  scrub(saved.records);
  scrub(saved.withdrawn);
  return exact_json(saved);
}

template <class Description, class Records>
void RecordScrubber::scrub_records(const TypedPartKind<Description, Records>& kind, const Part& part) {
  if (!kind.is(part)) return;
  Records records = change_.state().records(kind, part);
  const std::string stored = exact_json(records);
  scrub(records);
  const std::string text = exact_json(records);
  const auto write = [&](const std::filesystem::path& folder) { Change::write_records(folder, text); };
  if (text != stored) change_.rewrite(part, write, part.description);
}

// A lemmatizer's answers are there for every word of the documents.
void RecordScrubber::scrub_lexicon(const Part& part) {
  const ListColumn<char> entries(change_.state().checked_folder(part) / "entries");
  const auto words_of = [&](std::size_t row) { return as_text(entries[row]).substr(1); };  // the key and the lemma
  for (std::size_t row = 0; row < entries.size(); ++row) {
    if (words_.has_erased(words_of(row))) words_.add_erased(words_of(row));
  }
  std::vector<std::size_t> left;
  for (std::size_t row = 0; row < entries.size(); ++row) {
    if (!words_.has_erased(words_of(row))) left.push_back(row);
  }
  const auto write = [&](const std::filesystem::path& folder) {
    ListColumnWriter<char> file(folder / "entries");
    for (const std::size_t row : left) file.add(entries[row]);
    file.finish();
  };
  if (left.size() < entries.size()) change_.rewrite(part, write, part.description);
}

void RecordScrubber::scrub_table(const Part& part) {
  const TokenTable table = TokenTable::load(change_.state().checked_folder(part));
  TokenTable left;
  for (const std::string& name : table.tokens.modalities()) left.tokens.add_modality(name);
  std::vector<std::optional<TokenId>> rows(table.tokens.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Token& token = table.tokens[row];
    if (words_.has_erased(token.key)) continue;
    rows[row] = left.tokens.put(token);
  }
  if (left.tokens.size() == rows.size()) return;
  for (const auto [row, column, value] : table.cells) {
    const std::optional<TokenId> first = rows[row];
    const std::optional<TokenId> second = rows[column];
    if (first && second) left.cells.push_back({*first, *second, value});
  }
  change_.rewrite(part, [&](const std::filesystem::path& folder) { left.save(folder); }, part.description);
}

void RecordScrubber::scrub_experiment(const Part& part) {
  ExperimentReport report = kExperimentPart.description(part);
  for (Trial& trial : report.trials) {
    if (trial.failure) trial.failure = words_.blanked(*trial.failure);
  }
  Part row = part;
  row.description = exact_json(report);
  if (row.description != part.description) change_.put(row);
}

void RecordScrubber::scrub(const Part& part) {
  if (part.pruned) return;
  scrub_records(kLedgerPart, part);
  scrub_records(kBankPart, part);
  scrub_records(kCorrectionsPart, part);
  scrub_records(kProfilingPart, part);
  scrub_records(kAssessmentPart, part);
  if (kLexiconPart.is(part)) scrub_lexicon(part);
  if (kDictionaryPart.is(part)) scrub_table(part);
  if (kExperimentPart.is(part)) scrub_experiment(part);
}

}  // namespace topicsmith
