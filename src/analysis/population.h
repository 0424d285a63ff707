#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/analysis/clusters.h"
#include "topicsmith/search/conditions.h"
#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

struct Breakdown {
  std::optional<std::string> field;  // otherwise by date
  std::optional<Period> period;      // without a field, by default the finest that gives at most 40
  std::optional<int> level;
  std::vector<std::string> topics;  // by default all of the level
  std::vector<Condition> conditions;
  std::optional<std::size_t> most_groups;  // of a field: the largest are shown; by default 30
};

/// What is known of a corpus's dates beforehand.
struct Dating {
  Period finest = Period::kDay;  // that they can tell apart
  std::string_view if_absent = "the documents have no dates. Import them with ‹date›, or group them with ‹by›";
};

inline constexpr std::string_view kNothingFits = "no topic fits any document";

/// The documents and the topics that a breakdown is about. Documents that no topic fits take no part.
struct Population {
  /// The first three arguments must outlive it.
  Population(const IndexedCorpus& source, const LazyClusters& related, const Breakdown& asked, Dating dates,
             const Context& context);

  [[nodiscard]] const Topic& topic(std::size_t i) const { return indexed.model.levels[level].topics[topics[i]]; }
  [[nodiscard]] Date date(std::size_t document) const { return indexed.corpus[document].date(); }
  /// Whether the field stands for the documents' own dates, and some have one.
  [[nodiscard]] bool is_date(const std::string& field) const;
  /// Those of the documents that have a date which is no stray. It notes the others, and throws if none has a date.
  std::vector<std::size_t> dated(std::vector<std::string>& notes) const;
  /// Some documents, which must outlive the result, by their clusters. It notes if those are markedly fewer.
  ClusteredSample sample(std::span<const std::size_t> some, std::vector<std::string>& notes,
                         const Context& context) const;

  /// Writes each of the topics' weight in a document.
  void operator()(std::size_t document, std::span<float> shares) const;

  const IndexedCorpus& indexed;
  const LazyClusters& clusters;
  const Breakdown& breakdown;
  Dating dating;
  std::size_t level;
  std::vector<std::size_t> topics;  // their places in the level
  std::vector<std::size_t> documents;

 private:
  std::vector<std::vector<std::size_t>> places_;  // by subject topic of the level: where it is among `topics`
};

}  // namespace topicsmith
