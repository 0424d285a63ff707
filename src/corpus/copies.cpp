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
  std::size_t shingles = 0;                                 // 0 if it can only have exact copies
  std::uint64_t content = 0;
  std::size_t document = 0;
};

std::size_t least_shared(std::size_t first, std::size_t second) {
  const std::size_t most = std::max(first, second);
  return std::max(kMinSharedShingles, most - std::min(most, std::max<std::size_t>(2, most / 5)));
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
    // From here on a text is known by its place in this order, so a group's root is its shortest text.
    std::ranges::sort(sketches_, {}, [](const Sketch& s) { return std::tuple(s.shingles, s.content, s.document); });
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::vector<std::size_t> run() {
    std::vector<std::size_t> different;
    for (std::size_t i = 0; i < sketches_.size(); ++i) {
      if (i > 0 && sketches_[i].content == sketches_[i - 1].content) {
        unite(i - 1, i);
      } else if (sketches_[i].shingles > 0) {
        different.push_back(i);
      }
    }
    for (std::size_t turn = 0; turn < kPermutations.size(); ++turn) join_neighbours(different, turn);
    std::vector<std::size_t> originals(sketches_.size());
    for (std::size_t i = 0; i < sketches_.size(); ++i) originals[sketches_[i].document] = sketches_[root(i)].document;
    return originals;
  }

 private:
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
    Sketch sketch{.shingles = shingles.size(), .content = hash_run(shingles), .document = document};
    sketch.least.fill(~std::uint32_t{0});
    for (const std::uint64_t shingle : shingles) {
      for (std::size_t k = 0; k < kPermutations.size(); ++k)
        sketch.least[k] = std::min(sketch.least[k], static_cast<std::uint32_t>((shingle * kPermutations[k]) >> 32));
    }
    if (!shingles.empty()) return sketch;
    if (has_order)
      sketch.content =
          hash_bytes(ascii_lower(trim(corpus_[document].text(), " \t\r\n.!")));  // in so few words, a "not" matters
    for (const auto [token, count] : corpus_[document].counts())
      sketch.content += Random(hashes_[token] + std::bit_cast<std::uint32_t>(count)).next();
    return sketch;
  }

  [[nodiscard]] bool are_copies(const Sketch& a, const Sketch& b) const {
    const std::size_t needed = least_shared(a.shingles, b.shingles);
    if (std::min(a.shingles, b.shingles) < needed) return false;
    std::vector<std::uint64_t> first = shingles_of(a.document);
    std::vector<std::uint64_t> second = shingles_of(b.document);
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::vector<std::uint64_t> shared;
    std::ranges::set_intersection(first, second, std::back_inserter(shared));
    return shared.size() >= needed;
  }

  /// Sorted by their sketches, copies lie side by side, so each text is compared with the next alone.
  void join_neighbours(std::span<const std::size_t> texts, std::size_t turn) {
    std::vector<std::pair<decltype(Sketch::least), std::size_t>> order;
    for (const std::size_t i : texts) {
      auto& least = order.emplace_back(sketches_[i].least, i).first;
      std::ranges::rotate(least, least.begin() + turn);
    }
    std::ranges::sort(order);
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t i = 1; i < order.size(); ++i) {
      const auto& [least, text] = order[i];
      const auto& [least_before, before] = order[i - 1];
      if (least[0] == least_before[0] && root(before) != root(text)) pairs.emplace_back(before, text);
    }
    parallel_for(context_, {0, pairs.size()}, 64, [&](Range piece) {
      for (auto& [a, b] : std::span(pairs).subspan(piece.begin, piece.size())) {
        if (!are_copies(sketches_[a], sketches_[b])) b = a;
      }
    });
    for (const auto& [a, b] : pairs) unite(a, b);
  }

  std::size_t root(std::size_t text) {
    while (parents_[text] != text) text = parents_[text] = parents_[parents_[text]];
    return text;
  }

  void unite(std::size_t a, std::size_t b) {
    const auto [first, second] = std::minmax({root(a), root(b)});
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
