#include "topicsmith/analysis/clusters.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "topicsmith/corpus/copies.h"

namespace topicsmith {
namespace {

constexpr std::size_t kShortAnswerTokens = 4;
constexpr std::size_t kTextsToShowRepeating = 20;

Clusters first_parts(const Corpus& corpus, Whole whole) {
  Clusters firsts(corpus.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  if (whole == Whole::kNone) return firsts;
  tsl::robin_map<std::string_view, std::size_t> by_id;
  for (std::size_t d = 0; d < corpus.size(); ++d)
    firsts[d] = by_id.try_emplace(id_of_whole(corpus[d].id(), whole), d).first->second;
  return firsts;
}

/// Whether most of the different texts come one and the same number of times, as when a file was read twice. People's
/// own repeats are never so even.
bool is_repeated_throughout(std::span<const std::size_t> times) {
  std::map<std::size_t, std::size_t> texts;  // by how often they come
  for (const std::size_t count : times) ++texts[count];
  const std::size_t different = times.size() - texts[0];
  return std::ranges::any_of(texts, [&](const auto& entry) {
    return entry.first > 1 && entry.second >= kTextsToShowRepeating && 2 * entry.second > different;
  });
}

/// As find_originals, but two people who both say "good service" are two people.
std::vector<std::size_t> originals_of_long_texts(const IndexedCorpus& indexed, const Context& context) {
  context.report("Finding repeats", std::nullopt);
  const Boilerplate none;
  const auto& boilerplate = indexed.model.dictionary.weighting().boilerplate;
  std::vector<std::size_t> originals =
      find_originals(indexed.corpus, hash_tokens(indexed.vocabulary), boilerplate ? *boilerplate : none,
                     indexed.has_word_order, context);
  std::vector<std::size_t> times(originals.size());
  for (const std::size_t original : originals) ++times[original];
  if (is_repeated_throughout(times)) return originals;
  for (std::size_t d = 0; d < originals.size(); ++d) {
    const Document document = indexed.corpus[d];
    if (originals[d] != d && std::max(document.sequence().size(), document.counts().size()) <= kShortAnswerTokens)
      originals[d] = d;
  }
  return originals;
}

/// `wholes` has the first part of each document's whole, and `originals` what stands for its copies. A whole joins an
/// earlier one that most of its parts copy; if one part were enough, a common preface would join them all.
Clusters join_copied_wholes(Clusters wholes, std::span<const std::size_t> originals) {
  std::vector<std::size_t> earliest(wholes.size(), wholes.size());  // by original: the first whole that has it
  std::vector<std::size_t> parts(wholes.size());
  for (std::size_t d = 0; d < wholes.size(); ++d) {
    earliest[originals[d]] = std::min(earliest[originals[d]], wholes[d]);
    ++parts[wholes[d]];
  }
  std::vector<std::pair<std::size_t, std::size_t>> copied;  // for each such part, its whole and the earlier one
  for (std::size_t d = 0; d < wholes.size(); ++d) {
    if (earliest[originals[d]] != wholes[d]) copied.emplace_back(wholes[d], earliest[originals[d]]);
  }
  std::ranges::sort(copied);
  Clusters joined = wholes;
  for (auto first = copied.begin(), last = first; first != copied.end(); first = last) {
    while (last != copied.end() && *last == *first) ++last;
    const auto [whole, earlier] = *first;
    if (2 * static_cast<std::size_t>(last - first) > parts[whole]) joined[whole] = joined[earlier];
  }
  for (std::size_t& whole : wholes) whole = joined[whole];
  return wholes;
}

}  // namespace

std::string_view id_of_whole(std::string_view id, Whole whole) {
  if (whole == Whole::kNone) return id;
  const std::size_t mark = id.find_last_not_of(whole == Whole::kText ? "0123456789" : "0123456789-Q");
  return mark != std::string_view::npos && id[mark] == static_cast<char>(whole) ? id.substr(0, mark) : id;
}

const Clusters& LazyClusters::get(const Context& context) const {
  std::unique_lock lock(mutex_);
  if (found_) return *found_;
  lock.unlock();  // the parallel loops below may take up a task that calls this
  Clusters clusters = first_parts(indexed_.corpus, whole_);
  if (indexed_.has_copies)
    clusters = join_copied_wholes(std::move(clusters), originals_of_long_texts(indexed_, context));
  lock.lock();
  if (!found_) found_ = std::make_unique<const Clusters>(std::move(clusters));
  return *found_;
}

ClusteredSample::ClusteredSample(std::span<const std::size_t> documents, const Clusters& clusters)
    : documents_(documents), ids_(clusters), places_(documents.size()) {
  const auto id_at = [&](std::size_t place) { return clusters[documents[place]]; };
  std::iota(places_.begin(), places_.end(), 0);
  std::ranges::stable_sort(places_, {}, id_at);
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (i == 0 || id_at(places_[i]) != id_at(places_[i - 1])) starts_.push_back(i);
  }
  starts_.push_back(places_.size());
}

}  // namespace topicsmith
