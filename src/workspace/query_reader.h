#pragma once

#include <string>

#include "topicsmith/corpus/encoder.h"
#include "topicsmith/workspace/search.h"

namespace topicsmith {

/// A request in the library's terms.
struct ReadQuery {
  Query query;
  Coverage coverage;               // of its text, by the corpus
  std::vector<std::size_t> named;  // all the documents that it names
  std::vector<std::size_t> relevant;
  std::vector<std::size_t> irrelevant;
};

/// One object serves one thread. The workspace must outlive it.
class QueryReader {
 public:
  explicit QueryReader(const Workspace& workspace);

  ReadQuery read(const SearchRequest& request, const Context& context);

 private:
  Query read_text(const Record& record, Coverage& coverage, const Context& context);
  [[nodiscard]] Query read_topic(const std::string& id, const Context& context) const;
  [[nodiscard]] std::vector<std::vector<float>> infer_topics(Counts counts, const Context& context) const;

  [[nodiscard]] Record as_purchases(Record record) const;

  const IndexedCorpus& indexed_;
  const Profiling* profiling_;
  TokenReader words_;
  Encoder encoder_;
  std::vector<ThetaRules> rules_;  // by level
};

}  // namespace topicsmith
