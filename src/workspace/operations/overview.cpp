#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/file_tree.h"
#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {
namespace {

/// All the values that some documents have, by field. Each document is parsed once, however many fields it has.
std::map<std::string, std::vector<std::string>> sample_fields(const DocumentFields& fields,
                                                              std::span<const std::size_t> sample) {
  std::map<std::string, std::vector<std::string>> values;
  for (const std::size_t d : sample) {
    for (const Cell& cell : parse_json_object(fields.corpus[d].fields()).cells) {
      if (!fields.modality_of(cell.name)) std::ranges::copy(cell.values, std::back_inserter(values[cell.name]));
    }
    for (const std::string& modality : fields.vocabulary.modalities()) {
      if (!fields.prose)
        std::ranges::copy(fields.values(fields.corpus[d], modality), std::back_inserter(values[modality]));
    }
  }
  return values;
}

}  // namespace

Overview overview(const Workspace& workspace) {
  const StoredCorpus& corpus = workspace.corpus();
  const DocumentFields& fields = workspace.indexed().fields;
  const std::vector<std::size_t> sample = spread_sample(corpus.documents.size(), 300);
  Overview found{as_utf8(workspace_name(workspace.snapshot().root)), describe(workspace.snapshot())};
  found.ordered = workspace.indexed().has_word_order && !corpus.description.profiling;
  found.has_bank = workspace.snapshot().find(kBankPart) != nullptr;
  found.dated = std::ranges::any_of(sample, [&](std::size_t d) { return corpus.documents[d].date() != 0; });
  // Those that many documents have, in several values, come first.
  std::multimap<std::size_t, std::string, std::greater<>> ranked;
  for (const auto& [field, values] : sample_fields(fields, sample)) {
    const std::size_t distinct = std::set(values.begin(), values.end()).size();
    const bool is_words =
        !corpus.description.analyzer.prose && field == workspace.model().dictionary.tokens().modalities().front();
    const bool is_summary =
        corpus.description.profiling && (field == "thin" || is_one_of(field, kProfileSummaryFields));
    if (distinct > 1 && 3 * distinct <= 2 * values.size() && !is_words && !fields.is_date(field) && !is_summary)
      ranked.emplace(values.size() * std::min<std::size_t>(distinct, 6), field);
  }
  for (const auto& [rank, field] : ranked) found.fields.push_back(field);
  return found;
}

struct OverviewOperation {
  static Overview run(const Call& call) { return overview(*call.workspace()); }
};

Operation overview_operation() { return operation<OverviewOperation>("Describe a workspace as its first page does"); }

}  // namespace topicsmith
