#include "topicsmith/workspace/search.h"

namespace topicsmith {

SearchResult search(const Workspace& workspace, const SearchRequest& request, const SearchSettings& settings,
                    const Context& context) {
  const Searcher searcher(workspace.indexed(), settings, context);
  SearchRequest asked = request;
  if (request.text) {
    for (const std::string& modality : request.text->modalities)
      (void)workspace.corpus().vocabulary.require_modality(modality);
    asked.text = workspace.as_query(*request.text);
  }
  QueryReader reader(workspace.indexed());
  return searcher.search(reader, asked, context);
}

}  // namespace topicsmith
