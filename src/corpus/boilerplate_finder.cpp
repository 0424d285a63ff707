#include <algorithm>
#include <utility>

#include "topicsmith/corpus/boilerplate.h"

namespace topicsmith {
namespace {

constexpr std::size_t kSearchedTokens = 1 << 20;  // what is too rare to show in so many shapes no topic
constexpr std::size_t kEdgeTokens = 2048;         // of a long text, this many at each end are searched

std::size_t with_least_text(const Corpus& corpus, std::span<const std::size_t> documents) {
  std::size_t least = documents[0];
  for (const std::size_t document : documents.subspan(1)) {
    if (corpus[document].text_hash() != corpus[least].text_hash() && corpus[document].text() < corpus[least].text())
      least = document;
  }
  return least;
}

/// Different documents, chosen by their hashes and so whatever their order.
std::vector<Wording> choose_wordings(const Corpus& corpus, std::span<const TokenHash> hashes, const Context& context) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order(corpus.size());
  sweep(corpus, context, [&](std::size_t document) {
    std::uint64_t hash = 0;
    for (const TokenId token : corpus[document].sequence()) hash = extend_run(hash, hashes[token]);
    order[document] = {hash, document};
  });
  std::ranges::make_heap(order, std::greater());  // only the first few thousand are needed
  std::vector<std::size_t> chosen;
  for (std::size_t tokens = 0; !order.empty() && tokens < kSearchedTokens;) {
    std::vector<std::size_t> alike;
    for (const std::uint64_t hash = order[0].first; !order.empty() && order[0].first == hash; order.pop_back()) {
      alike.push_back(order[0].second);
      std::ranges::pop_heap(order, std::greater());
    }
    chosen.push_back(with_least_text(corpus, alike));
    tokens += std::min(corpus[chosen.back()].sequence_size(), 2 * kEdgeTokens);
  }
  std::ranges::sort(chosen);  // texts are quicker to read in order
  std::vector<Wording> wordings(chosen.size());
  parallel_for(context, {0, chosen.size()}, 64, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      const Document document = corpus[chosen[i]];
      wordings[i] =
          Wording(document.text(), document.title_bytes(), document.spans(), Wording::of(document, hashes).tokens);
    }
    // The system maps the pages around each too, so these few would bring in most of a large corpus.
    if (corpus.size() > 4 * kSweepDocuments) corpus.release_counts();
  });
  return wordings;
}

void for_each_searched(const Wording& wording, const auto& visit) {
  for_each_passage(wording, [&](const Excerpt& passage) {
    if (passage.run.begin < kEdgeTokens || passage.run.end + kEdgeTokens > wording.tokens.size()) visit(passage);
  });
}

struct Sighting {
  Range tokens;
  std::uint64_t hash;
  std::uint64_t verbatim;
};

/// By document: its passages that may be in more than `harmless` documents. A table of bytes rules out the others.
std::vector<std::vector<Sighting>> sight_passages(std::span<const Wording> wordings, std::size_t harmless,
                                                  const Context& context) {
  constexpr int kBits = 21;
  std::vector<std::uint8_t> seen(std::size_t{1} << kBits);
  const auto slot = [&](const Excerpt& passage) -> std::uint8_t& { return seen[passage.hash >> (64 - kBits)]; };
  for (const Wording& wording : wordings) {
    for_each_searched(wording, [&](const Excerpt& passage) {
      if (slot(passage) < 255) ++slot(passage);
    });
  }
  std::vector<std::vector<Sighting>> sightings(wordings.size());
  parallel_for(context, {0, wordings.size()}, 64, [&](Range piece) {
    for (std::size_t d = piece.begin; d < piece.end; ++d) {
      for_each_searched(wordings[d], [&](const Excerpt& passage) {
        const std::uint64_t verbatim = slot(passage) > harmless ? passage.verbatim(wordings[d]) : 0;
        if (verbatim != 0) sightings[d].push_back({passage.tokens(wordings[d]), passage.hash, verbatim});
      });
    }
  });
  return sightings;
}

struct PassageTally {
  std::uint64_t hash = 0;
  std::size_t documents = 0;
  std::size_t hosts = 0;          // those that have words of their own beside it
  std::size_t last_document = 0;  // from 1
  std::size_t last_host = 0;
};

/// In how many documents a text's rarest words are, in the passages around them. Two words or a twentieth of the text
/// are passed over, since a repost adds as much.
std::size_t spread_of_own_words(std::size_t tokens, std::span<const Sighting> sightings,
                                const KeyMap<PassageTally>& tallies) {
  std::vector<std::size_t> spreads(tokens);
  for (const Sighting& sighting : sightings) {
    const std::size_t documents = tallies.at(sighting.verbatim).documents;
    for (std::size_t i = sighting.tokens.begin; i < sighting.tokens.end; ++i)
      spreads[i] = std::max(spreads[i], documents);
  }
  const std::size_t added = std::min(std::max<std::size_t>(2, tokens / 20), tokens - 1);
  std::ranges::nth_element(spreads, spreads.begin() + static_cast<std::ptrdiff_t>(added));
  return tokens > 2 ? spreads[added] : std::ranges::max(spreads);
}

}  // namespace

Boilerplate Boilerplate::find(const Corpus& corpus, std::span<const TokenHash> hashes, const Context& context) {
  const std::vector<Wording> wordings = choose_wordings(corpus, hashes, context);
  // A quotation in a few replies tells of their subject.
  const std::size_t harmless = std::clamp<std::size_t>(wordings.size() / 200, 3, 12);
  const std::vector<std::vector<Sighting>> sightings = sight_passages(wordings, harmless, context);
  KeyMap<PassageTally> tallies;
  for (std::size_t d = 0; d < wordings.size(); ++d) {
    for (const Sighting& sighting : sightings[d]) {
      PassageTally& tally = tallies[sighting.verbatim];
      tally.hash = sighting.hash;
      if (std::exchange(tally.last_document, d + 1) <= d) ++tally.documents;
    }
  }
  for (std::size_t d = 0; d < wordings.size(); ++d) {
    if (sightings[d].empty()) continue;
    const std::size_t spread = spread_of_own_words(wordings[d].tokens.size(), sightings[d], tallies);
    for (const Sighting& sighting : sightings[d]) {
      PassageTally& tally = tallies[sighting.verbatim];
      if (2 * spread < tally.documents && std::exchange(tally.last_host, d + 1) <= d) ++tally.hosts;
    }
  }
  // A passage that mostly stands alone is a text that was copied, and keeps its meaning.
  std::vector<Entry> entries;
  for (const auto& [verbatim, tally] : tallies) {
    if (tally.hosts > harmless && 2 * tally.hosts > tally.documents)
      entries.push_back({tally.hash, verbatim, passage_weight(tally.hosts, harmless)});
  }
  return Boilerplate(std::move(entries));
}

}  // namespace topicsmith
