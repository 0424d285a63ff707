#include "topicsmith/analysis/distinct_documents.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "topicsmith/analysis/clusters.h"
#include "topicsmith/corpus/copies.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

constexpr std::size_t kOldDocumentsRead = 30'000;  // or as many as the recent ones

}  // namespace

std::vector<std::size_t> some_of(std::span<const std::size_t> documents, std::size_t count) {
  std::vector<std::size_t> chosen = spread_sample(documents.size(), count);
  for (std::size_t& place : chosen) place = documents[place];
  return chosen;
}

DistinctDocuments::DistinctDocuments(const IndexedCorpus& indexed, const OldAndRecent& all, bool has_passages,
                                     const Context& context) {
  context.report("Finding repeats", std::nullopt);
  std::vector<std::size_t> numbers = some_of(all.old, std::max(kOldDocumentsRead, all.recent.size()));
  const std::size_t first_recent = numbers.size();
  numbers.insert(numbers.end(), all.recent.begin(), all.recent.end());
  const Corpus read = indexed.corpus.subset(numbers);
  std::vector<std::size_t> originals(read.size());
  std::iota(originals.begin(), originals.end(), 0);
  if (indexed.has_copies) {
    const std::vector<TokenHash> hashes = hash_tokens(indexed.vocabulary);
    boilerplate = std::make_shared<const Boilerplate>(indexed.has_word_order ? Boilerplate::find(read, hashes, context)
                                                                             : Boilerplate());
    originals = find_originals(read, hashes, *boilerplate, indexed.has_word_order, context);
  }

  std::vector<std::optional<std::size_t>> drawn(read.size());  // by original, as is the next
  std::vector<bool> was_seen(read.size());
  std::set<std::string_view> texts;
  for (const std::size_t i : shuffled_numbers(read.size(), 1)) {
    if (i < first_recent) was_seen[originals[i]] = true;
    if (drawn[originals[i]]) continue;
    drawn[originals[i]] = numbers[i];
    if (!has_passages || texts.insert(id_of_whole(read[i].id(), Whole::kText)).second)
      (i < first_recent ? old : recent).push_back(numbers[i]);
  }
  std::ranges::sort(old);
  std::ranges::sort(recent);
  for (std::size_t i = first_recent; i < read.size(); ++i) {
    const std::size_t stand_in = drawn[originals[i]].value_or(0);
    if (!was_seen[originals[i]]) stand_ins.emplace(numbers[i], stand_in);
    if (was_seen[originals[i]] || stand_in != numbers[i]) ++recent_copies;
  }
}

}  // namespace topicsmith
