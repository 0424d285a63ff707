#include "topicsmith/measures/word_pairs.h"

#include <algorithm>
#include <mutex>

#include "topicsmith/base/key_index.h"

namespace topicsmith {
namespace {

struct TopWords {
  struct Place {
    std::uint32_t topic;
    std::uint32_t rank;
  };

  explicit TopWords(std::span<const std::vector<TokenId>> topics)
      : topic_count(topics.size()), index(20 * topics.size()) {
    for (std::uint32_t t = 0; t < topics.size(); ++t) {
      for (std::uint32_t rank = 0; rank < topics[t].size(); ++rank) {
        const std::uint32_t word = index.add(topics[t][rank]);
        places.resize(index.size());
        places[word].push_back({t, rank});
      }
    }
  }

  std::size_t topic_count;
  KeyIndex index;
  std::vector<std::vector<Place>> places;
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
  explicit DocumentWords(const TopWords& top)
      : top_(top), positions_(top.places.size()), windows_(top.places.size()), present_(top.topic_count) {}

  void read(std::span<const TokenId> rows) {
    for (const std::uint32_t word : words_) positions_[word].clear();
    for (const std::uint32_t topic : topics_) present_[topic].clear();
    words_.clear();
    topics_.clear();
    length_ = rows.size();
    for (std::size_t position = 0; position < rows.size(); ++position) {
      const auto word = top_.index.find(rows[position]);
      if (!word) continue;
      positions_[*word].push_back(position);
      if (positions_[*word].size() > 1) continue;
      words_.push_back(*word);
      for (const auto [topic, rank] : top_.places[*word]) {
        if (present_[topic].empty()) topics_.push_back(topic);
        present_[topic].emplace_back(rank, *word);
      }
    }
  }

  /// Returns the number of windows.
  std::size_t count(std::size_t width, Counting counting, std::span<PairCounts> counts) {
    const std::size_t windows = length_ - width + 1;
    for (const std::uint32_t word : words_) find_windows(word, width, windows, counting);
    for (const std::uint32_t topic : topics_) {
      PairCounts& own = counts[topic];
      for (auto a = present_[topic].begin(); a != present_[topic].end(); ++a) {
        for (auto b = a; b != present_[topic].end(); ++b) {
          const std::uint64_t shared = overlap(windows_[a->second], windows_[b->second]);
          own.cells[a->first * own.words + b->first] += shared;
          if (a != b) own.cells[b->first * own.words + a->first] += shared;
        }
      }
    }
    return windows;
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

  const TopWords& top_;
  std::size_t length_ = 0;
  std::vector<std::uint32_t> words_;  // that the document has
  std::vector<std::uint32_t> topics_;
  std::vector<std::vector<std::size_t>> positions_;  // by word
  std::vector<std::vector<Range>> windows_;
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> present_;  // by topic: ranks and words
};

}  // namespace

std::vector<std::vector<PairCounts>> count_word_pairs(const Texts& texts, std::span<const std::vector<TokenId>> topics,
                                                      std::span<const std::size_t> widths, Counting counting,
                                                      const Context& context) {
  const TopWords top(topics);
  std::vector<PairCounts> zeros;
  for (const std::vector<TokenId>& words : topics)
    zeros.push_back({words.size(), 0, std::vector<std::uint64_t>(words.size() * words.size())});
  std::vector<std::vector<PairCounts>> totals(widths.size(), zeros);
  std::mutex adding;  // whole numbers, so the order does not matter
  parallel_for(context, {0, texts.size()}, 1 + texts.size() / 32, [&](Range piece) {
    std::vector<std::vector<PairCounts>> counts(widths.size(), zeros);
    std::vector<std::uint64_t> contexts(widths.size());
    DocumentWords document(top);
    std::vector<TokenId> rows;
    for (std::size_t d = piece.begin; d < piece.end; ++d) {
      context.check();
      texts.sequence(d, rows);
      document.read(rows);
      for (std::size_t i = 0; i < widths.size(); ++i)
        contexts[i] += document.count(std::min(widths[i], rows.size()), counting, counts[i]);
    }
    const std::scoped_lock lock(adding);
    for (std::size_t i = 0; i < widths.size(); ++i) {
      for (std::size_t t = 0; t < topics.size(); ++t) {
        std::ranges::transform(totals[i][t].cells, counts[i][t].cells, totals[i][t].cells.begin(), std::plus());
        totals[i][t].contexts += contexts[i];
      }
    }
  });
  return totals;
}

}  // namespace topicsmith
