#include "topicsmith/workspace/steps/texts_with_vectors.h"

#include <fmt/core.h>

#include <utility>

namespace topicsmith {

TextsWithVectors::TextsWithVectors(Input& input, const Workspace& workspace, const GivenVectors& given,
                                   const Context& context)
    : input_(input), context_(context) {
  const std::optional<VectorsInfo>& stored = workspace.corpus().description.info.vectors;
  if (!stored || !workspace.model().dictionary.weighting().landmarks) {
    if (!given.empty()) throw UsageError("the model was trained without vectors, so it has no use for ‹vectors›");
    return;
  }
  table_ = given.open_table(context);
  if (table_) {
    require_same_width(table_->columns(), *stored);
    ahead_ = read_batch(input);
    return;
  }
  if (input.is_prose() || input.reading().options.tokenizer) {
    embedder_ = given.function ? with_checks(given.function, *stored) : workspace.indexed().embedder(context);
  } else if (given.function) {
    throw UsageError("a function for ‹vectors› reads prose, and these documents are ready-made tokens");
  }
  if (!embedder_)
    input.reading().note("these documents have no vectors, so their topics are by words alone. Give them by ‹vectors›");
}

std::vector<Record> TextsWithVectors::next() {
  if (table_ && ahead_.empty()) return {};
  std::vector<Record> records = read_batch(input_);
  if (table_) {
    std::swap(records, ahead_);
    take_rows(records);
  } else if (embedder_ && !records.empty()) {
    embed(records);
  }
  return records;
}

void TextsWithVectors::take_rows(std::span<Record> records) {
  std::size_t documents = row_ + records.size();
  if (documents > table_->rows() || (ahead_.empty() && documents < table_->rows())) {
    for (; !ahead_.empty(); ahead_ = read_batch(input_)) documents += ahead_.size();
    throw InputError({table_->name()}, fmt::format("it has {} for {}. Give one for each, in their order",
                                                   count_of(table_->rows(), "row"), count_of(documents, "document")));
  }
  for (Record& record : records) record.vectors = table_->vectors(row_++, record.text.size());
}

void TextsWithVectors::embed(std::span<Record> records) const {
  std::vector<std::string_view> texts;
  for (const Record& record : records) texts.emplace_back(record.text);
  std::vector<TextVectors> vectors = embedder_->embed(texts, TextRole::kDocument, context_.silent());
  for (std::size_t i = 0; i < records.size(); ++i) records[i].vectors = std::move(vectors[i]);
}

}  // namespace topicsmith
