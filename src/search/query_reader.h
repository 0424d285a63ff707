#pragma once

#include <string>

#include "topicsmith/corpus/text_counter.h"
#include "topicsmith/search/indexed_corpus.h"
#include "topicsmith/search/respelling.h"

namespace topicsmith {

/// How a query's text was taken.
struct QueryReading {
  std::string text;  // in a sentence or two; empty if there is nothing to say
  std::vector<Correction> corrections;
  bool syntax = false;  // as a typed query, and not as plain prose
};

/// Its parts are combined. The documents that it names are never hits.
struct SearchRequest {
  std::optional<Record> text;
  std::vector<std::string> documents;
  std::vector<std::string> topics;
  std::vector<std::string> relevant;  // documents that a person has marked
  std::vector<std::string> irrelevant;
  std::optional<Clause> typed;  // the syntax of the text, which then holds only the wanted words
  QueryReading reading;

  /// To what a person gave, which parse_query() reads unless it is `plain`. Any bytes will do.
  void set_text(std::string_view given, bool plain = false,
                std::span<const std::pair<std::string, std::string>> tokens = {});
};

/// A query of prose, with tokens such as {"tags", "space"}.
Record query_record(std::string text, std::span<const std::pair<std::string, std::string>> tokens = {});

/// Whether it has a text that can be read, and no vectors.
bool awaits_vectors(const Record& query);
/// Gives them to all such, in one batch.
void embed_queries(const Embedder& embedder, std::span<Record> queries, const Context& context);

/// A request in the corpus's terms.
struct ReadQuery {
  Query query;
  Coverage coverage;               // of its text, by the corpus
  bool lacks_vector = false;       // it has a text that got none
  std::vector<std::size_t> named;  // all the documents that it names
  std::vector<std::size_t> relevant;
  std::vector<std::size_t> irrelevant;
  std::optional<DocumentSet> allowed;  // by its syntax
  std::optional<std::string> unmet;    // why that leaves nothing to find
};

/// One object serves one thread. What is searched must outlive it.
class QueryReader {
 public:
  explicit QueryReader(const IndexedCorpus& indexed);

  /// Corrects the slips of a typed query and completes its prefixes, before its text is given a vector.
  void respell(SearchRequest& request, const Context& context);

  /// A `filter` says where hits may be, which saves looking for phrases elsewhere.
  ReadQuery read(const SearchRequest& request, const Context& context, const DocumentSet* filter = nullptr);

 private:
  Query read_text(Record record, bool is_typed, Coverage& coverage, const Context& context);
  [[nodiscard]] Query read_topic(const std::string& id, const Context& context) const;
  [[nodiscard]] std::vector<std::vector<float>> infer_topics(Counts counts, const Context& context) const;

  const IndexedCorpus& indexed_;
  TokenReader words_;
  TextCounter counter_;
  std::vector<ThetaRules> rules_;  // by level
};

}  // namespace topicsmith
