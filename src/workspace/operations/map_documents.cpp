#include <fmt/core.h>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/document_text.h"
#include "topicsmith/search/selection.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/calls/packed_column.h"

namespace topicsmith {

struct MapDocument {
  int point = 0;
  std::string id;
  std::string title;    // or the start of its text
  std::string excerpt;  // of the text without a title
  std::string topic;    // its main one at the finest level, or empty
  std::optional<std::string> date;
};
TOPICSMITH_MEMBERS(MapDocument, point, id, title, excerpt, topic, date)

struct MapDocuments {
  std::vector<MapDocument> documents;
};
TOPICSMITH_MEMBERS(MapDocuments, documents)

struct MapDocumentsOperation {
  std::string numbering;
  std::vector<int> points;

  void declare(OptionTable& add) {
    declare_numbering(add, numbering);
    add("points", points, "Up to 1,000 documents' numbers, from 0", {.required = true});
  }

  [[nodiscard]] MapDocuments run(const Call& call) const {
    constexpr std::size_t kExcerptBytes = 400;
    if (points.size() > 1000) throw UsageError("give up to 1,000 ‹points›");
    const auto workspace = call.workspace();
    const IndexedCorpus& indexed = workspace->indexed();
    require_numbering(indexed, numbering);
    MapDocuments found;
    for (const int point : points) {
      const auto number = static_cast<std::size_t>(point);
      if (number >= indexed.corpus.size()) throw UsageError(fmt::format("the map has no point {}", point));
      const Document document = indexed.corpus[number];
      const DocumentText text(document);
      const Topic* topic = indexed.main_topic(number, workspace->level_index({}));
      found.documents.push_back({point, std::string(document.id()), short_title(document),
                                 printable(utf8_prefix(text.slice(text.bytes()), kExcerptBytes)),
                                 topic != nullptr ? topic->id : "",
                                 document.date() != 0 ? std::optional(iso_date(document.date())) : std::nullopt});
    }
    return found;
  }
};

Operation map_documents_operation() {
  return operation<MapDocumentsOperation>("Tell a page which documents some of the map's points are");
}

}  // namespace topicsmith
