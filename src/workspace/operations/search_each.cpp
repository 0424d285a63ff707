#include <algorithm>
#include <chrono>
#include <utility>

#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/query_vectors.h"

namespace topicsmith {

void search_each(const Workspace& workspace, std::span<const Record> queries, const SearchSettings& settings,
                 FunctionRef<void(const SearchResult&)> on_result, const Context& context) {
  constexpr std::size_t kBatch = 256;  // queries that are encoded together
  struct Slot {
    QueryReader reader;
    const Record* query = nullptr;
    SearchResult result;
  };
  const Searcher searcher(workspace.indexed(), settings, context);
  std::vector<Slot> slots;
  while (slots.size() < std::min(thread_count(), std::size_t{16})) slots.push_back({QueryReader(workspace.indexed())});
  for (std::size_t first = 0; first < queries.size(); first += kBatch) {
    const std::span<const Record> given = queries.subspan(first, std::min(kBatch, queries.size() - first));
    std::vector<Record> batch(given.begin(), given.end());
    const auto start = std::chrono::steady_clock::now();
    searcher.embed(batch, context);
    const std::chrono::duration<double> embedding = std::chrono::steady_clock::now() - start;
    std::size_t next = 0;
    ordered_pipeline(
        slots.size(),
        [&](std::size_t slot) {
          context.report("Searching", ratio(first + next, queries.size()));
          slots[slot].query = next < batch.size() ? &batch[next++] : nullptr;
          return slots[slot].query != nullptr;
        },
        [&](std::size_t index) {
          Slot& slot = slots[index];
          slot.result = searcher.search(slot.reader, {workspace.as_query(*slot.query)}, context.silent());
          slot.result.query = slot.query->id;
          slot.result.seconds += ratio(embedding.count(), batch.size());
        },
        [&](std::size_t slot) { on_result(slots[slot].result); });
  }
}

std::vector<Record> read_queries(const Workspace& workspace, InputOptions input, const Context& context,
                                 std::vector<std::string>* notes) {
  input.are_queries = true;
  const auto reader = workspace.corpus().open_alike(std::move(input), workspace.corpus().vocabulary, context);
  std::vector<Record> queries;
  while (auto record = reader->next()) queries.push_back(std::move(*record));
  if (notes != nullptr) *notes = reader->reading().usual_notes;
  return queries;
}

struct SearchEachOperation {
  InputOptions input;
  QueryVectors vectors;
  SearchSettings settings;

  void declare(OptionTable& add) {
    declare_queries(add, input);
    vectors.declare(add);
    declare_ranking(add, settings);
  }

  [[nodiscard]] SearchResults run(const Call& call) const {
    const auto workspace = call.workspace();
    std::vector<std::string> notes;
    std::vector<Record> queries =
        read_queries(*workspace, with_attachments(input, call.attachments), call.context, &notes);
    vectors.give_to(queries, call);
    const auto for_each = [this, workspace, notes, &context = call.context,
                           queries = std::move(queries)](auto on_result) {
      search_each(*workspace, queries, settings, on_result, context);
      return notes;
    };
    return {{for_each}};
  }
};

Operation search_each_operation() {
  return operation<SearchEachOperation>("Search for each of many queries, in parallel",
                                        "topicsmith search news --queries queries.jsonl --trec");
}

}  // namespace topicsmith
