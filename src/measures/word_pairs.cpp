#include "topicsmith/measures/word_pairs.h"

#include <algorithm>
#include <mutex>

#include "topicsmith/base/key_index.h"

namespace topicsmith {
namespace {

/// The pairs of top words, and each word with itself. A pair that several topics have is counted once.
class TopPairs {
 public:
  struct Partner {
    std::uint32_t word;
    std::uint32_t pair;
  };

  explicit TopPairs(std::span<const std::vector<TokenId>> topics)
      : words_(20 * topics.size()), pairs_(200 * topics.size()) {
    for (const std::vector<TokenId>& topic : topics) {
      for (const TokenId token : topic) {
        const std::uint32_t word = words_.add(token);
        holders_.resize(words_.size());
        ++holders_[word];
      }
    }
    partners_.resize(words_.size());
    for (const std::vector<TokenId>& topic : topics) {
      for (std::size_t i = 0; i < topic.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
          const auto [owner, other] = ordered(topic[i], topic[j]);
          const std::size_t known = pairs_.size();
          const std::uint32_t pair = pairs_.add(pair_of(owner, other));
          if (pair == known) partners_[owner].push_back({other, pair});
        }
      }
    }
  }

  [[nodiscard]] const KeyIndex& words() const { return words_; }
  [[nodiscard]] std::size_t size() const { return pairs_.size(); }
  [[nodiscard]] std::span<const Partner> partners(std::uint32_t word) const { return partners_[word]; }
  [[nodiscard]] std::uint32_t number(TokenId a, TokenId b) const {
    const auto [owner, other] = ordered(a, b);
    return *pairs_.find(pair_of(owner, other));
  }

 private:
  /// A pair is listed under its word that fewer topics have, so the common words have short lists.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> ordered(TokenId a, TokenId b) const {
    const std::uint32_t u = *words_.find(a);
    const std::uint32_t v = *words_.find(b);
    return std::pair(holders_[u], u) < std::pair(holders_[v], v) ? std::pair(u, v) : std::pair(v, u);
  }

  KeyIndex words_;
  KeyIndex pairs_;
  std::vector<std::uint32_t> holders_;  // by word: its topics
  std::vector<std::vector<Partner>> partners_;
};

std::uint64_t overlap(std::span<const Range> a, std::span<const Range> b) {
  std::uint64_t shared = 0;
  for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end(); ++(x->end < y->end ? x : y)) {
    const auto begin = std::max(x->begin, y->begin);
    shared += std::max(std::min(x->end, y->end), begin) - begin;
  }
  return shared;
}

/// The windows that hold a word are a few intervals, and a pair's count is their overlap. So no window is visited.
class DocumentWords {
 public:
  explicit DocumentWords(const TopPairs& top)
      : top_(top), positions_(top.words().size()), windows_(top.words().size()) {}

  void read(std::span<const TokenId> rows) {
    for (const std::uint32_t word : words_) positions_[word].clear();
    words_.clear();
    length_ = rows.size();
    for (std::size_t position = 0; position < rows.size(); ++position) {
      const auto word = top_.words().find(rows[position]);
      if (!word) continue;
      if (positions_[*word].empty()) words_.push_back(*word);
      positions_[*word].push_back(position);
    }
  }

  /// Adds to the count of each pair, and after those to the number of windows.
  void count(std::size_t width, Counting counting, std::span<std::uint64_t> counts) {
    const std::size_t windows = length_ - width + 1;
    for (const std::uint32_t word : words_) find_windows(word, width, windows, counting);
    for (const std::uint32_t word : words_) {
      for (const auto [other, pair] : top_.partners(word)) {
        if (!positions_[other].empty()) counts[pair] += overlap(windows_[word], windows_[other]);
      }
    }
    counts.back() += windows;
  }

 private:
  void find_windows(std::uint32_t word, std::size_t width, std::size_t windows, Counting counting) {
    std::vector<Range>& found = windows_[word];
    found.clear();
    auto first_inside = positions_[word].begin();
    for (const std::size_t position : positions_[word]) {
      const std::size_t begin = std::max(position + 1, width) - width;
      while (*first_inside < begin) ++first_inside;
      const std::size_t end = std::min((counting == Counting::kGensim ? *first_inside : position) + 1, windows);
      if (found.empty() || found.back().end < begin) found.push_back({begin, end});
      found.back().end = end;
    }
  }

  const TopPairs& top_;
  std::size_t length_ = 0;
  std::vector<std::uint32_t> words_;                 // that the document has
  std::vector<std::vector<std::size_t>> positions_;  // by word
  std::vector<std::vector<Range>> windows_;
};

}  // namespace

std::vector<std::vector<PairCounts>> count_word_pairs(const Texts& texts, std::span<const std::vector<TokenId>> topics,
                                                      std::span<const std::size_t> widths, Counting counting,
                                                      const Context& context) {
  const TopPairs top(topics);
  const std::vector<std::vector<std::uint64_t>> zeros(widths.size(), std::vector<std::uint64_t>(top.size() + 1));
  auto totals = zeros;
  std::mutex adding;  // whole numbers, so the order does not matter
  parallel_for(context, {0, texts.size()}, 1 + texts.size() / 32, [&](Range piece) {
    auto counts = zeros;
    DocumentWords document(top);
    std::vector<TokenId> rows;
    for (std::size_t d = piece.begin; d < piece.end; ++d) {
      context.check();
      texts.sequence(d, rows);
      document.read(rows);
      for (std::size_t i = 0; i < widths.size(); ++i)
        document.count(std::min(widths[i], rows.size()), counting, counts[i]);
    }
    const std::scoped_lock lock(adding);
    for (std::size_t i = 0; i < widths.size(); ++i)
      std::ranges::transform(totals[i], counts[i], totals[i].begin(), std::plus());
  });

  std::vector<std::vector<PairCounts>> by_topic(widths.size());
  for (std::size_t i = 0; i < widths.size(); ++i) {
    for (const std::vector<TokenId>& words : topics) {
      PairCounts& own = by_topic[i].emplace_back(words.size(), totals[i].back());
      for (const TokenId a : words) {
        for (const TokenId b : words) own.cells.push_back(totals[i][top.number(a, b)]);
      }
    }
  }
  return by_topic;
}

}  // namespace topicsmith
