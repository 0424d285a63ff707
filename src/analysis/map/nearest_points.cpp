#include "topicsmith/analysis/map/nearest_points.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "topicsmith/analysis/map/packed_terms.h"
#include "topicsmith/kernels/vector_scan.h"

namespace topicsmith {
namespace {

constexpr std::size_t kHoldersOfWord = 128;
constexpr std::size_t kHoldersOfPoint = 1000;
constexpr std::size_t kFirstCandidates = 40;    // that get an exact likeness
constexpr std::size_t kAdjacentCandidates = 4;  // on each side, for a point whose words find too few
constexpr std::size_t kJoined = 12;             // of a point's nearest, that it introduces to each other
constexpr int kMostRounds = 8;
constexpr double kLeastGain = 0.05;  // the share of the neighbours that a round must replace for another to follow

/// Which points hold each word, ascending.
struct WordHolders {
  struct Holder {
    std::uint32_t point;
    float weight;
  };

  explicit WordHolders(const DocumentSpace& space) : offsets(space.words + 1), own_places(space.terms.columns.size()) {
    const SparseMatrix& terms = space.terms;
    for (std::size_t cell = 0; cell < terms.columns.size(); ++cell) {
      if (terms.columns[cell] < space.words)
        own_places[cell] = static_cast<std::uint32_t>(offsets[terms.columns[cell] + 1]++);
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    holders.resize(offsets.back());
    for (std::uint32_t point = 0; point < space.size(); ++point) {
      for (std::size_t cell = terms.offsets[point]; cell < terms.offsets[point + 1]; ++cell) {
        if (terms.columns[cell] < space.words)
          holders[offsets[terms.columns[cell]] + own_places[cell]] = {point, terms.values[cell]};
      }
    }
  }

  /// Those on both sides of the cell's own point, which therefore have its topics.
  [[nodiscard]] std::span<const Holder> around(std::size_t cell, std::uint32_t word) const {
    const auto all = std::span(holders).subspan(offsets[word], offsets[word + 1] - offsets[word]);
    if (all.size() <= kHoldersOfWord) return all;
    const std::size_t first = std::max<std::size_t>(own_places[cell], kHoldersOfWord / 2) - kHoldersOfWord / 2;
    return all.subspan(std::min(first, all.size() - kHoldersOfWord), kHoldersOfWord);
  }

  std::vector<std::size_t> offsets;
  std::vector<Holder> holders;
  std::vector<std::uint32_t> own_places;  // by cell of the terms: its place among its word's holders
};

/// Compares one point after another with its candidates, on one thread.
class PointComparer {
 public:
  PointComparer(const DocumentSpace& space, const PackedTerms& terms)
      : space_(space), terms_(terms), weights_(space.columns), vector_(space.vectors.columns()) {}

  /// Puts the likest of the candidates into `nearest`, which has none of them. Returns how many it took.
  std::size_t improve(std::uint32_t point, std::span<const std::uint32_t> candidates, NearPoints& nearest) {
    rows_.clear();
    for (const std::uint32_t other : candidates) rows_.push_back(terms_[other]);
    for (std::size_t i = 0; i < std::min(kAhead, rows_.size()); ++i) prefetch(rows_[i]);
    terms_.spread(terms_[point], weights_);
    for (std::size_t i = 0; i < vector_.size(); ++i)
      vector_[i] = space_.scales[point] * static_cast<float>(space_.vectors[point][i]);
    std::size_t taken = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (i + kAhead < rows_.size()) prefetch(rows_[i + kAhead]);
      const std::uint32_t other = candidates[i];
      float likeness = terms_.dot(weights_, rows_[i]);
      if (!vector_.empty()) likeness += space_.scales[other] * kernels::byte_dot(vector_, space_.vectors[other]);
      if (likeness <= nearest.back().likeness) continue;
      std::size_t place = nearest.size() - 1;
      for (; place > 0 && nearest[place - 1].likeness < likeness; --place) nearest[place] = nearest[place - 1];
      nearest[place] = {other, likeness};
      ++taken;
    }
    terms_.clear(terms_[point], weights_);
    return taken;
  }

 private:
  static constexpr std::size_t kAhead = 6;  // rows on their way from memory; more would overrun the cache's queue

  // As a call, g++ would find that it has no effect, and drop it.
  [[gnu::always_inline]] static void prefetch(PackedTerms::Row row) {
    constexpr std::size_t kCellsOfLine = 16;
    for (std::size_t cell = 0; cell < row.size() + kCellsOfLine - 1; cell += kCellsOfLine)
      __builtin_prefetch(row.data() + std::min(cell, row.size()));
  }

  const DocumentSpace& space_;
  const PackedTerms& terms_;
  std::vector<std::uint16_t> weights_;  // by column; zeros between calls
  std::vector<float> vector_;
  std::vector<PackedTerms::Row> rows_;  // of the candidates
};

/// Finds the points that share most with one, by some holders of its weightiest words. For one thread.
class WordSharers {
 public:
  WordSharers(const DocumentSpace& space, const WordHolders& holders)
      : space_(space),
        holders_(holders),
        scores_(space.size()),
        touched_(kHoldersOfPoint + kHoldersOfWord + 2 * kAdjacentCandidates + 2),
        grades_(touched_.size()) {}

  /// Valid until the next call.
  std::span<const std::uint32_t> of(std::uint32_t point) {
    const SparseMatrix& terms = space_.terms;
    std::size_t count = 0;
    const auto add = [&](std::uint32_t other, float score) {
      touched_[count] = other;
      count += scores_[other] == 0 ? 1 : 0;  // a branch here could not be predicted
      scores_[other] += score;
    };
    scores_[point] = 1;  // so that it is not listed
    const std::size_t last = std::min(point + kAdjacentCandidates, space_.size() - 1);
    for (std::size_t other = std::max<std::size_t>(point, kAdjacentCandidates) - kAdjacentCandidates; other <= last;
         ++other)
      add(static_cast<std::uint32_t>(other), kTrace);
    for (std::size_t cell = terms.offsets[point]; cell < terms.offsets[point + 1]; ++cell) {
      if (terms.columns[cell] < space_.words) __builtin_prefetch(holders_.around(cell, terms.columns[cell]).data());
    }
    std::size_t read = 0;
    float topics = 0;  // what the topics of a point just like it would add
    for (std::size_t cell = terms.offsets[point]; cell < terms.offsets[point + 1]; ++cell) {
      const float weight = terms.values[cell];
      if (terms.columns[cell] >= space_.words) topics += weight * weight;
      if (terms.columns[cell] >= space_.words || read >= kHoldersOfPoint) continue;
      const auto holders = holders_.around(cell, terms.columns[cell]);
      read += holders.size();
      for (const auto [other, its_weight] : holders) add(other, weight * its_weight + kTrace);
    }
    scores_[point] = 0;
    if (!run_.contains(point)) {
      const auto run = std::ranges::equal_range(space_.topics, space_.topics[point]);
      run_ = {static_cast<std::size_t>(run.begin() - space_.topics.begin()),
              static_cast<std::size_t>(run.end() - space_.topics.begin())};
    }
    return take_best(count, 0.2F * topics);
  }

 private:
  static constexpr float kTrace = 1e-9F;  // keeps a score from being 0
  static constexpr int kGrades = 256;

  /// By a histogram of the scores, which has no branch to mispredict. Those of the same topic have a bonus.
  std::span<const std::uint32_t> take_best(std::size_t count, float bonus) {
    std::array<std::uint16_t, kGrades> counts{};
    const std::array<float, 2> bonuses{0, bonus};
    const float scale = space_.scales.empty() ? kGrades : 4 * kGrades;  // beside vectors, words weigh little
    for (std::size_t i = 0; i < count; ++i) {
      const float score =
          std::exchange(scores_[touched_[i]], 0) + bonuses[touched_[i] - run_.begin < run_.size() ? 1 : 0];
      grades_[i] = std::min(static_cast<int>(score * scale), kGrades - 1);
      ++counts[grades_[i]];
    }
    int least = kGrades;
    for (std::size_t above = 0; least > 0 && above < kFirstCandidates;) above += counts[--least];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      touched_[kept] = touched_[i];
      kept += grades_[i] > least || (grades_[i] == least && kept < 2 * kFirstCandidates) ? 1 : 0;
    }
    return std::span(touched_).first(kept);
  }

  const DocumentSpace& space_;
  const WordHolders& holders_;
  std::vector<float> scores_;  // by point; zeros between calls
  std::vector<std::uint32_t> touched_;
  std::vector<int> grades_;  // of those
  Range run_;                // the points of the last one's topic
};

/// Each piece clears an array over all the points, so there are few.
std::size_t points_of_piece(const DocumentSpace& space) { return std::max<std::size_t>(512, space.size() / 128); }

/// A point's nearest, and then as many of those whose nearest it is among.
struct Acquaintances {
  static constexpr std::uint32_t kNew = 1U << 31;  // marks one that the last round found

  void add(std::uint32_t point, bool is_new) {
    if (size < 2 * kJoined) points[size++] = point | (is_new ? kNew : 0);
  }
  [[nodiscard]] std::span<const std::uint32_t> all() const { return std::span(points).first(size); }

  std::uint32_t size = 0;
  std::array<std::uint32_t, 2 * kJoined> points{};
};

std::vector<Acquaintances> acquaintances_of(std::span<const NearPoints> nearest,
                                            std::span<const Acquaintances> before) {
  const auto is_new = [&](std::uint32_t point, std::uint32_t other) {
    return before.empty() || std::ranges::none_of(before[point].all(), [&](std::uint32_t known) {
             return (known & ~Acquaintances::kNew) == other;
           });
  };
  std::vector<Acquaintances> all(nearest.size());
  for (std::uint32_t point = 0; point < nearest.size(); ++point) {
    for (const NearPoint near : std::span(nearest[point]).first(kJoined)) {
      if (near.exists()) all[point].add(near.point, is_new(point, near.point));
    }
  }
  for (std::uint32_t point = 0; point < nearest.size(); ++point) {
    for (const NearPoint near : std::span(nearest[point]).first(kJoined)) {
      if (near.exists()) all[near.point].add(point, is_new(near.point, point));
    }
  }
  return all;
}

[[gnu::always_inline]] inline void prefetch_lists(std::span<const Acquaintances> known, const Acquaintances& of) {
  for (const std::uint32_t middle : of.all()) {
    __builtin_prefetch(&known[middle & ~Acquaintances::kNew]);
    __builtin_prefetch(&known[middle & ~Acquaintances::kNew].points.back());
  }
}

/// Each point changes only its own list, so the threads' order does not matter. Returns how many neighbours were taken.
double meet_acquaintances(const DocumentSpace& space, const PackedTerms& terms, std::span<const Acquaintances> known,
                          std::span<NearPoints> nearest, const Context& context) {
  return parallel_sum(context, {0, space.size()}, points_of_piece(space), 1, [&](Range piece, std::span<double> taken) {
    PointComparer comparer(space, terms);
    std::vector<std::uint32_t> seen_by(space.size(), DocumentSpace::kNoPoint);
    std::vector<std::uint32_t> candidates((2 * kJoined + 1) * (2 * kJoined + 1));
    for (auto point = static_cast<std::uint32_t>(piece.begin); point < piece.end; ++point) {
      std::size_t count = 0;
      const auto add = [&](std::uint32_t marked, std::uint32_t marks) {
        const std::uint32_t other = marked & ~Acquaintances::kNew;
        if (marks < Acquaintances::kNew) return;  // they have met
        candidates[count] = other;
        count += std::exchange(seen_by[other], point) != point ? 1 : 0;
      };
      if (point + 1 < piece.end) prefetch_lists(known, known[point + 1]);
      seen_by[point] = point;
      for (const NearPoint near : nearest[point]) {
        if (near.exists()) seen_by[near.point] = point;
      }
      for (const std::uint32_t middle : known[point].all()) {
        add(middle, middle);
        for (const std::uint32_t other : known[middle & ~Acquaintances::kNew].all()) add(other, middle | other);
      }
      taken[0] += static_cast<double>(comparer.improve(point, std::span(candidates).first(count), nearest[point]));
    }
  })[0];
}

}  // namespace

std::vector<NearPoints> nearest_points(const DocumentSpace& space, const Context& context) {
  std::vector<NearPoints> nearest(space.size());
  context.report("Finding neighbours", 0);
  const PackedTerms terms(space);
  {
    const WordHolders holders(space);
    parallel_for(context, {0, space.size()}, points_of_piece(space), [&](Range piece) {
      WordSharers sharers(space, holders);
      PointComparer comparer(space, terms);
      for (auto point = static_cast<std::uint32_t>(piece.begin); point < piece.end; ++point)
        comparer.improve(point, sharers.of(point), nearest[point]);
    });
  }
  std::vector<Acquaintances> known;
  for (int round = 0; round < kMostRounds; ++round) {
    context.report("Finding neighbours", ratio(round + 1, round + 2));
    known = acquaintances_of(nearest, known);
    const double gain =
        ratio(meet_acquaintances(space, terms, known, nearest, context), space.size() * NearPoints().size());
    if (gain < kLeastGain) break;
  }
  return nearest;
}

}  // namespace topicsmith
