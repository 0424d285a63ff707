#include <fmt/core.h>

#include <array>

#include "topicsmith/api/operation.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tokens/token_lists.h"
#include "topicsmith/workspace/infer.h"
#include "topicsmith/workspace/search.h"

namespace topicsmith {
namespace {

SearchSettings search_settings_of(Arguments& given) {
  SearchSettings settings{.hits = given.count("k", 10, 1),
                          .level = given.integer("level"),
                          .threshold = given.number("threshold"),
                          .candidates = given.integer("candidates"),
                          .use_topics = given.flag("use_topics", true),
                          .explain = given.flag("explain", true)};
  if (settings.threshold < 0.0 && settings.threshold) throw UsageError("threshold takes a number from 0");
  given.parse("method", settings.method, parse_search_method);
  given.parse("measure", settings.measure, parse_similarity);
  settings.conditions = conditions_of(given);
  if (const auto date = given.text("since")) settings.conditions.push_back({"date", ">=", *date});
  if (const auto date = given.text("until")) settings.conditions.push_back({"date", "<=", *date});
  return settings;
}

std::string run_search(Call& call) {
  Arguments& given = call.arguments;
  SearchRequest request{
      {}, given.texts("doc"), given.texts("topic"), given.texts("relevant"), given.texts("not_relevant")};
  const std::optional<std::string> text = given.text("query");
  const auto tokens = given.pairs("tokens");
  if (text || !tokens.empty()) request.text = query_record(text.value_or(""), tokens);
  if (text && call.attachments.tokenizer) tokenize(*request.text, call.attachments.tokenizer);
  const SearchSettings settings = search_settings_of(given);
  return display_json(search(*call.workspace(), request, settings, call.context));
}

std::string run_search_each(Call& call) {
  const InputOptions input = input_of(call.arguments, call.attachments);
  const SearchSettings settings = search_settings_of(call.arguments);
  const auto workspace = call.workspace();
  std::vector<std::string> results;
  search_each(
      *workspace, read_queries(*workspace, input, call.context), settings,
      [&](const SearchResult& result) { results.push_back(display_json(result)); }, call.context);
  return fmt::format(R"({{"results":[{}]}})", join(results, ","));
}

std::string run_infer(Call& call) {
  Arguments& given = call.arguments;
  const InferSettings settings{input_of(given, call.attachments), given.integer("level"), given.text("predict"),
                               given.count("k", 5, 1), given.flag("segments")};
  const auto workspace = call.workspace();
  std::vector<std::string> ids;
  for (const Topic& topic : workspace->model().levels[workspace->level_index(settings.level)].topics)
    ids.push_back(topic.id);
  std::vector<std::string> documents;
  const std::vector<std::string> notes = infer(
      *workspace, settings, [&](const InferredDocument& document) { documents.push_back(display_json(document)); },
      call.context);
  return fmt::format(R"({{"topics":{},"documents":[{}],"notes":{}}})", display_json(ids), join(documents, ","),
                     display_json(notes));
}

}  // namespace

std::span<const Operation> search_operations() {
  static constexpr auto kOperations = std::to_array<Operation>({
      {"search", run_search},
      {"search_each", run_search_each},
      {"infer", run_infer},
  });
  return kOperations;
}

}  // namespace topicsmith
