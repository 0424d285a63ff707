#include <algorithm>
#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

DocumentView view_document(const Workspace& workspace, const std::string& id, std::optional<int> level_number) {
  constexpr std::size_t kMaxBytes = 200'000;
  const StoredCorpus& corpus = workspace.corpus();
  const std::optional<std::size_t> number = corpus.documents.find(id);
  if (!number) throw UsageError("no document has the id " + quote(id));
  const Document document = corpus.documents[*number];
  const std::size_t level_index = workspace.level_index(level_number);
  const TopicIndex& index = workspace.index(level_index);
  const Level& level = workspace.model().levels[level_index];
  const std::string_view text = utf8_prefix(document.text(), document.title().size() + kMaxBytes);
  DocumentView view{id, std::string(document.title()),       {}, {std::string(document.fields())}, {},
                    {}, text.size() < document.text().size()};
  if (document.date() != 0) view.date = iso_date(document.date());
  view.topics = largest_topics(workspace.indexed().weights(*number, level_index), level.topics, 10);
  if (const Topic* main = workspace.indexed().main_topic(*number, level_index)) view.topic = main->id;

  const std::span<const float> theta = index.theta(*number);
  std::size_t position = document.title().size();
  PhiReader phi(level.phi);
  for (std::size_t i = 0; i < document.spans().size(); ++i) {
    const Span span = document.spans()[i];
    if (span.end() > text.size()) break;
    const auto row = workspace.model().dictionary.row_of(corpus.vocabulary, document.sequence()[i]);
    if (!row || span.begin < position || span.length == 0) continue;
    const std::size_t t = std::ranges::max(std::views::iota(std::size_t{0}, theta.size()), {},
                                           [&](std::size_t s) { return phi[*row][s] * theta[s]; });
    const bool is_telling = theta[t] > 0 && phi[*row][t] > 2 * workspace.model().dictionary.frequency(*row);
    if (level.topics[t].background || !is_telling) continue;
    view.pieces.push_back({std::string(text.substr(position, span.begin - position))});
    view.pieces.push_back({std::string(text.substr(span.begin, span.length)), level.topics[t].id});
    position = span.end();
  }
  view.pieces.push_back({std::string(text.substr(position))});
  return view;
}

struct DocumentOperation {
  std::string id;
  std::optional<int> level;

  void declare(OptionTable& add) {
    add("id", id, "The document's id", {.required = true});
    declare_level(add, level);
  }

  [[nodiscard]] DocumentView run(const Call& call) const { return view_document(*call.workspace(), id, level); }
};

Operation document_operation() { return operation<DocumentOperation>("Show a document, with each word's topic"); }

}  // namespace topicsmith
