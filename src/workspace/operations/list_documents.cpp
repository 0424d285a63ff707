#include "topicsmith/search/document_order.h"
#include "topicsmith/search/document_text.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct ListedDocument {
  std::string id;
  std::string title;
  std::string excerpt;  // the start of its text
  std::optional<std::string> date;
  std::string topic;  // its main one at the finest level, or empty
  double weight = 0;  // of the topic that was asked for, or else of that
  bool corrected = false;
};

struct DocumentListing {
  std::size_t total = 0;
  std::vector<ListedDocument> documents;
};

TOPICSMITH_MEMBERS(ListedDocument, id, title, excerpt, date, topic, weight, corrected)
TOPICSMITH_MEMBERS(DocumentListing, total, documents)

namespace {

ListedDocument listed_document(const Workspace& workspace, std::size_t number, std::size_t level) {
  constexpr std::size_t kExcerptBytes = 280;
  const Document document = workspace.corpus().documents[number];
  const DocumentText text(document);
  ListedDocument listed{std::string(document.id()), printable(document.title()),
                        excerpt_of(text.slice(text.bytes()), kExcerptBytes)};
  if (document.date() != 0) listed.date = iso_date(document.date());
  if (const Topic* main = workspace.indexed().main_topic(number, workspace.model().levels.size() - 1))
    listed.topic = main->id;
  listed.weight = main_weight(workspace.assignment(), number, level);
  listed.corrected = workspace.assignment().is_corrected(number);
  return listed;
}

}  // namespace

struct ListDocumentsOperation {
  std::optional<std::string> within;
  std::vector<Condition> conditions;
  DocumentOrder order = DocumentOrder::kTypical;
  std::size_t skip = 0;
  std::size_t count = 20;

  void declare(OptionTable& add) {
    add("within", within, "Only documents whose main topic this is, at any level", {.label = "TOPIC"});
    declare_conditions(add, conditions);
    add("order", order, "By the topic's weight in them, falling or rising; by date; or as they were imported");
    add("skip", skip, "Leave out this many at the start", {.most = 1'000'000'000});
    add("k", count, "Documents to list", {.most = 1000});
  }

  [[nodiscard]] DocumentListing run(const Call& call) const {
    const auto workspace = call.workspace();
    const IndexedCorpus& indexed = workspace->indexed();
    std::vector<std::string> topics;
    std::size_t level = indexed.model.levels.size() - 1;
    std::optional<std::size_t> topic;
    if (within) {
      const TopicPlace place = find_topic(indexed.model, *within);
      topics = {*within};
      level = place.level;
      topic = place.topic;
    }
    const auto open = indexed.filters->apply(indexed, conditions, topics, call.context);
    DocumentListing listing{open->count()};
    for (const std::size_t number :
         documents_in_order(indexed, *open, order, level, topic, {skip, skip + count}, call.context))
      listing.documents.push_back(listed_document(*workspace, number, level));
    return listing;
  }
};

Operation list_documents_operation() {
  return operation<ListDocumentsOperation>("List a topic's documents, or those that pass a filter, a page at a time");
}

}  // namespace topicsmith
