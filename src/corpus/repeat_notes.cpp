#include "topicsmith/corpus/repeat_notes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/copies.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

/// Documents, by the opening of what they repeat.
using Openings = std::map<std::string, std::size_t>;

std::string opening_of(std::string_view text) {
  constexpr std::size_t kBytes = 50;
  const std::string_view opening = utf8_prefix(text, kBytes);
  return printable(opening) + (opening.size() < text.size() ? "…" : "");
}

/// With # for each, since they vary within one passage.
std::string without_numbers(std::string_view text) {
  std::string rest;
  for (const char byte : text) {
    const char shown = is_digit(byte) ? '#' : byte;
    if (shown != '#' || !rest.ends_with('#')) rest += shown;
  }
  return rest;
}

Corpus sample_for_notes(const Corpus& corpus, const Vocabulary& vocabulary) {
  constexpr double kTokens = 200'000;
  constexpr std::size_t kLeastDocuments = 200;
  constexpr std::size_t kMostDocuments = 3000;
  double tokens = 0;
  for (std::size_t id = 0; id < vocabulary.size(); ++id) tokens += vocabulary[id].damped_tf;
  const double share = std::max(std::min(ratio(kTokens, tokens), ratio(kMostDocuments, corpus.size())),
                                ratio(kLeastDocuments, corpus.size()));
  std::vector<std::size_t> chosen;
  Random random(1);
  // From four stretches, since documents from all over would bring all of a large corpus into memory.
  const std::size_t quarter = corpus.size() / 4 + 1;
  const std::size_t stretch = std::min<std::size_t>(quarter, 10'000);
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    if (d % quarter < stretch && random.uniform() < share * ratio(quarter, stretch)) chosen.push_back(d);
  }
  return corpus.subset(std::move(chosen));
}

void tally_passages(const Wording& wording, std::span<const float> weights, Openings& openings) {
  std::set<std::string> own;
  for (std::size_t first = 0, end = 0; first < weights.size(); first = end + 1) {
    for (end = first; end < weights.size() && weights[end] <= Boilerplate::kSetAside;) ++end;
    if (end == first) continue;
    const std::size_t begin = std::min<std::size_t>(wording.spans()[first].begin, wording.text().size());
    own.insert(opening_of(without_numbers(wording.text().substr(begin, wording.spans()[end - 1].end() - begin))));
  }
  for (const std::string& opening : own) ++openings[opening];
}

/// "'Sent from my phone' (120 documents), …", or nothing if none is worth a note.
std::string list_commonest(const Openings& openings, std::size_t sampled, std::size_t documents) {
  constexpr std::size_t kListed = 3;
  std::vector<std::pair<std::string, std::size_t>> ranked(openings.begin(), openings.end());
  std::erase_if(ranked, [&](const auto& entry) {
    return entry.first.empty() || entry.second < std::max<std::size_t>(5, sampled / 100);
  });
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, std::size_t>::second);
  std::vector<std::string> items;
  for (const auto& [opening, count] : std::span(ranked).first(std::min(kListed, ranked.size()))) {
    items.push_back(fmt::format("'{}' ({}{})", opening, sampled < documents ? "about " : "",
                                count_of(count * documents / sampled, "document")));
  }
  return join(items);
}

}  // namespace

std::vector<std::string> describe_repeats(const Corpus& corpus, const Vocabulary& vocabulary, bool prose,
                                          const Context& context) {
  const Corpus sample = sample_for_notes(corpus, vocabulary);
  const std::vector<TokenHash> hashes = hash_tokens(vocabulary);
  const bool has_order = prose || corpus.has_repeated_tokens();
  const Boilerplate boilerplate = has_order ? Boilerplate::find(sample, hashes, context) : Boilerplate();
  std::vector<std::size_t> sizes(sample.size());
  for (const std::size_t original : find_originals(sample, hashes, boilerplate, has_order, context)) ++sizes[original];

  Openings passages;
  Openings copies;
  for (std::size_t d = 0; d < sample.size(); ++d) {
    const Wording wording = Wording::of(sample[d], hashes);
    tally_passages(wording, boilerplate.weights(wording), passages);
    if (sizes[d] > 1) copies[opening_of(wording.text())] += sizes[d];
  }
  std::vector<std::string> notes;
  if (const std::string list = list_commonest(passages, sample.size(), corpus.size()); !list.empty())
    notes.push_back("the passages that repeat most are " + list);
  if (const std::string list = list_commonest(copies, sample.size(), corpus.size()); !list.empty())
    notes.push_back("the texts that are copied most are " + list);
  if (!notes.empty()) notes.back() += ". Repeats weigh little in topics, unless you train with ‹keep_repeats=true›";
  return notes;
}

}  // namespace topicsmith
