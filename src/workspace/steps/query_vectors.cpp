#include "topicsmith/workspace/steps/query_vectors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/query_reader.h"
#include "topicsmith/workspace/calls/shared_options.h"

namespace topicsmith {

void QueryVectors::declare(OptionTable& add) {
  add("vectors", file_.file, "Where the workspace's vectors are your own: a .npy file with a row for each query",
      kFile);
}

void QueryVectors::give_to(std::span<Record> queries, const Call& call) const {
  if (!are_given(call)) return;
  const GivenVectors& given = file_.empty() ? call.attachments.vectors : file_;
  const auto workspace = call.workspace();
  const std::optional<VectorsInfo>& stored = workspace->corpus().description.info.vectors;
  if (!stored)
    throw UsageError("the workspace has no vectors to compare ‹vectors› with. Build it with that option too");
  if (const auto table = given.open_table(call.context)) {
    if (table->rows() != queries.size()) {
      throw InputError({table->name()}, fmt::format("it has {}, and must have {}: one for each query, in their order",
                                                    count_of(table->rows(), "row"), queries.size()));
    }
    require_same_width(table->columns(), *stored);
    for (std::size_t i = 0; i < queries.size(); ++i) queries[i].vectors = table->vectors(i, queries[i].text.size());
  } else {
    embed_queries(*with_checks(given.function, *stored), queries, call.context);
  }
}

TextVectors typed_vector(const Argument& given) {
  std::vector<float> numbers;
  for (const Argument& item : given.items()) numbers.push_back(static_cast<float>(item.number()));
  TextVectors found;
  if (std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) found.add(0, 0, numbers);
  if (found.passages.empty()) throw UsageError(given.option() + " must be finite numbers, and not all zero");
  return found;
}

}  // namespace topicsmith
