#include "topicsmith/corpus/copies.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <tuple>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kShingleTokens = 3;
constexpr std::size_t kMinSharedShingles = 3;
constexpr std::array<std::uint64_t, 4> kPermutations{0xbf58476d1ce4e5b9, 0x94d049bb133111eb, 0xff51afd7ed558ccd,
                                                     0xc4ceb9fe1a85ec53};

struct Sketch {
  std::array<std::uint32_t, kPermutations.size()> least{};  // MinHash: texts agree in one as often as in a shingle
  std::uint64_t content = 0;
  /// The shingles are dealt into 64 heaps, and this has one bit of each heap's least.
  std::uint64_t signs = 0;
  std::size_t shingles = 0;  // 0 if it can only have exact copies
};

std::size_t least_shared(std::size_t first, std::size_t second) {
  const std::size_t most = std::max(first, second);
  return std::max(kMinSharedShingles, most - std::min(most, std::max<std::size_t>(2, most / 5)));
}

/// Among a million texts, many share a least shingle by chance. This spares reading nearly all of those.
bool may_be_copies(const Sketch& a, const Sketch& b) {
  // The most unlike copies differ in 11 ± 3 signs, and strangers in 32 ± 4.
  constexpr std::size_t kMostSigns = 26;
  const std::size_t needed = least_shared(a.shingles, b.shingles);
  if (std::min(a.shingles, b.shingles) < needed) return false;
  // A sign differs only for a shingle that one text lacks.
  const std::size_t unshared = a.shingles + b.shingles - 2 * needed;
  return static_cast<std::size_t>(std::popcount(a.signs ^ b.signs)) <= std::min(unshared, kMostSigns);
}

struct KeyedText {
  std::uint32_t key;
  std::uint32_t document;
};

/// Visits each group of two or more texts that have one key. A radix sort keeps the time linear.
void for_each_group(std::vector<KeyedText> texts, FunctionRef<void(std::span<KeyedText>)> visit) {
  constexpr unsigned kDigitBits = 11;
  std::vector<KeyedText> sorted(texts.size());
  for (unsigned shift = 0; shift < 32; shift += kDigitBits) {
    const auto digit = [shift](KeyedText text) { return (text.key >> shift) % (1U << kDigitBits); };
    std::vector<std::size_t> next(std::size_t{1} << kDigitBits);
    for (const KeyedText text : texts) ++next[digit(text)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    for (const KeyedText text : texts) sorted[next[digit(text)]++] = text;
    texts.swap(sorted);
  }
  for (std::size_t begin = 0, end = 0; begin < texts.size(); begin = end) {
    while (end < texts.size() && texts[end].key == texts[begin].key) ++end;
    if (end - begin > 1) visit(std::span(texts).subspan(begin, end - begin));
  }
}

class CopyFinder {
 public:
  CopyFinder(const Corpus& corpus, std::span<const TokenHash> hashes, const Boilerplate& boilerplate, bool has_order,
             const Context& context)
      : corpus_(corpus),
        hashes_(hashes),
        boilerplate_(boilerplate),
        context_(context),
        sketches_(corpus.size()),
        parents_(corpus.size()) {
    sweep(corpus, context, [&](std::size_t document) { sketches_[document] = sketch(document, has_order); });
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::vector<std::size_t> run() && {
    join_equals();
    std::vector<std::uint32_t> different;
    for (std::uint32_t d = 0; d < sketches_.size(); ++d) {
      if (parents_[d] == d && sketches_[d].shingles > 0) different.push_back(d);
    }
    for (std::size_t turn = 0; turn < kPermutations.size(); ++turn) join_neighbours(different, turn);
    for (std::size_t d = 0; d < parents_.size(); ++d) parents_[d] = root(d);
    return std::move(parents_);
  }

 private:
  /// A group's root is the first in this order, and so its shortest text.
  [[nodiscard]] std::tuple<std::size_t, std::uint64_t, std::size_t> rank(std::size_t document) const {
    return {sketches_[document].shingles, sketches_[document].content, document};
  }

  [[nodiscard]] std::vector<std::uint64_t> shingles_of(std::size_t document) const {
    Wording wording = Wording::of(corpus_[document], hashes_);
    const std::vector<float> weights = boilerplate_.weights(wording);
    std::vector<std::uint64_t> own = std::move(wording.tokens);
    std::size_t size = weights.empty() ? own.size() : 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] > Boilerplate::kSetAside) own[size++] = own[i];
    }
    size = size < kShingleTokens - 1 + kMinSharedShingles ? 0 : size + 1 - kShingleTokens;
    for (std::size_t i = 0; i < size; ++i) own[i] = hash_run({&own[i], kShingleTokens});
    own.resize(size);
    return own;
  }

  [[nodiscard]] Sketch sketch(std::size_t document, bool has_order) const {
    const auto shingles = has_order ? shingles_of(document) : std::vector<std::uint64_t>();
    Sketch sketch{.content = hash_run(shingles), .shingles = shingles.size()};
    sketch.least.fill(~std::uint32_t{0});
    std::array<std::uint64_t, 64> heaps{};
    heaps.fill(~std::uint64_t{0});
    for (const std::uint64_t shingle : shingles) {
      heaps[shingle >> 58] = std::min(heaps[shingle >> 58], shingle);
      for (std::size_t k = 0; k < kPermutations.size(); ++k)
        sketch.least[k] = std::min(sketch.least[k], static_cast<std::uint32_t>((shingle * kPermutations[k]) >> 32));
    }
    for (const std::uint64_t least : heaps) sketch.signs = 2 * sketch.signs + (least >> 20) % 2;
    if (!shingles.empty()) return sketch;
    if (has_order)
      sketch.content =
          hash_bytes(ascii_lower(trim(corpus_[document].text(), " \t\r\n.!")));  // in so few words, a "not" matters
    for (const auto [token, count] : corpus_[document].counts())
      sketch.content += Random(hashes_[token] + std::bit_cast<std::uint32_t>(count)).next();
    return sketch;
  }

  [[nodiscard]] bool are_copies(std::size_t a, std::size_t b) const {
    std::vector<std::uint64_t> first = shingles_of(a);
    std::vector<std::uint64_t> second = shingles_of(b);
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::vector<std::uint64_t> shared;
    std::ranges::set_intersection(first, second, std::back_inserter(shared));
    return shared.size() >= least_shared(first.size(), second.size());
  }

  void join_equals() {
    std::vector<KeyedText> texts(sketches_.size());
    for (std::uint32_t d = 0; d < texts.size(); ++d)
      texts[d] = {static_cast<std::uint32_t>(sketches_[d].content >> 32), d};
    for_each_group(std::move(texts), [&](std::span<KeyedText> group) {
      std::ranges::sort(group, {}, [&](KeyedText text) { return rank(text.document); });
      for (std::size_t i = 1; i < group.size(); ++i) {
        if (sketches_[group[i - 1].document].content == sketches_[group[i].document].content)
          unite(group[i - 1].document, group[i].document);
      }
    });
  }

  /// Sorted by their sketches, copies lie side by side, so each text is compared with the next alone.
  void join_neighbours(std::span<const std::uint32_t> documents, std::size_t turn) {
    std::vector<KeyedText> texts(documents.size());
    std::ranges::transform(documents, texts.begin(),
                           [&](std::uint32_t d) { return KeyedText{sketches_[d].least[turn], d}; });
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    std::vector<std::pair<decltype(Sketch::least), decltype(rank(0))>> order;
    for_each_group(std::move(texts), [&](std::span<KeyedText> group) {
      order.clear();
      for (const KeyedText text : group) {
        auto& least = order.emplace_back(sketches_[text.document].least, rank(text.document)).first;
        std::ranges::rotate(least, least.begin() + turn);
      }
      std::ranges::sort(order);
      for (std::size_t i = 1; i < order.size(); ++i) {
        const std::size_t before = std::get<2>(order[i - 1].second);
        const std::size_t text = std::get<2>(order[i].second);
        if (may_be_copies(sketches_[before], sketches_[text]) && root(before) != root(text))
          pairs.emplace_back(before, text);
      }
    });
    parallel_for(context_, {0, pairs.size()}, 64, [&](Range piece) {
      for (auto& [a, b] : std::span(pairs).subspan(piece.begin, piece.size())) {
        if (!are_copies(a, b)) b = a;
      }
    });
    if (corpus_.size() > kSweepDocuments) corpus_.release_counts();
    for (const auto& [a, b] : pairs) unite(a, b);
  }

  std::size_t root(std::size_t text) {
    while (parents_[text] != text) text = parents_[text] = parents_[parents_[text]];
    return text;
  }

  void unite(std::size_t a, std::size_t b) {
    const auto [first, second] =
        std::ranges::minmax({root(a), root(b)}, {}, [&](std::size_t text) { return rank(text); });
    parents_[second] = first;
  }

  const Corpus& corpus_;
  std::span<const TokenHash> hashes_;
  const Boilerplate& boilerplate_;
  const Context& context_;
  std::vector<Sketch> sketches_;
  std::vector<std::size_t> parents_;
};

}  // namespace

std::vector<std::size_t> find_originals(const Corpus& corpus, std::span<const TokenHash> hashes,
                                        const Boilerplate& boilerplate, bool has_order, const Context& context) {
  return CopyFinder(corpus, hashes, boilerplate, has_order, context).run();
}

}  // namespace topicsmith
