#include "topicsmith/search/place_piece.h"

#include <algorithm>
#include <ranges>

#include "topicsmith/search/text_inversion.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

constexpr std::string_view kKeysFile = "text-keys";
constexpr std::string_view kPlacesFile = "text-places";
constexpr std::string_view kStartsFile = "text-starts";
constexpr std::uint64_t kMarkStep = 256;

/// The first of some numbers for which it does not hold, if it holds for all before that and none after.
std::size_t first_not(Range range, const auto& holds) {
  const auto numbers = std::views::iota(range.begin, range.end);
  return range.begin + static_cast<std::size_t>(std::ranges::partition_point(numbers, holds) - numbers.begin());
}

/// One word of a pattern, with a reader for each key that fits it.
struct PatternWord {
  std::uint64_t offset = 0;  // in the pattern
  std::uint64_t occurrences = 0;
  std::vector<PlaceReader> readers;

  /// Where the pattern would start for each of this word's places in some ascending ranges.
  void propose(std::span<const Range> ranges, std::vector<std::uint64_t>& starts) {
    starts.clear();
    for (PlaceReader& reader : readers) {
      for (const Range places : ranges) {
        if (reader.seek(places.begin) >= places.end) continue;
        reader.take_below(places.end, [&](std::uint64_t place) {
          if (place >= offset) starts.push_back(place - offset);
        });
      }
    }
    if (readers.size() > 1) std::ranges::sort(starts);
  }

  /// Keeps those of the ascending starts that this word follows in its place.
  void confirm(std::vector<std::uint64_t>& starts) {
    std::vector<std::uint64_t> kept;
    for (PlaceReader& reader : readers) {
      for (auto start = starts.begin(); start != starts.end();) {
        const std::uint64_t next = reader.seek(*start + offset) - offset;
        if (next == *start) kept.push_back(next);
        // The reader may be the sparser of the two, and then it leads.
        ++start;
        if (start != starts.end() && *start < next) {
          start = starts.end() - start > 8 && start[8] < next
                      ? std::lower_bound(start, starts.end(), next)
                      : std::find_if(start, starts.end(), [&](std::uint64_t own) { return own >= next; });
        }
      }
    }
    if (readers.size() > 1) std::ranges::sort(kept);
    starts = std::move(kept);
  }
};

}  // namespace

PlacePiece::Files::Files(const std::filesystem::path& folder)
    : keys(folder / kKeysFile), places(folder / kPlacesFile), starts(folder / kStartsFile) {}

PlacePiece::PlacePiece(const Files& files) : stored_(files), starts_(files.starts.all()) { mark_documents(); }

PlacePiece::PlacePiece(const Corpus& corpus, const Context& context) {
  const auto add = [&](std::string_view key, std::string_view places) {
    keys_.emplace_back(key);
    places_.emplace_back(places).append(kPlacePadding, '\0');
  };
  starts_ = own_starts_ = invert_text(corpus, {}, add, context);
  mark_documents();
}

// A file's checksums follow its last list, and serve as the padding.
void PlacePiece::write(const std::filesystem::path& folder, const Corpus& corpus, const Context& context) {
  ListColumnWriter<char> keys(folder / kKeysFile);
  ListColumnWriter<char> lists(folder / kPlacesFile);
  ColumnWriter<std::uint64_t> starts(folder / kStartsFile);
  const auto add = [&](std::string_view key, std::string_view places) {
    keys.add(key);
    lists.add(places);
  };
  starts.append(invert_text(corpus, folder, add, context));
  keys.finish();
  lists.finish();
  starts.finish();
}

bool PlacePiece::is_in(const std::filesystem::path& folder) { return std::filesystem::exists(folder / kKeysFile); }

void PlacePiece::mark_documents() {
  marks_.reserve(starts_.back() / kMarkStep + 1);
  for (std::uint32_t document = 0; document < documents(); ++document) {
    while (marks_.size() * kMarkStep < starts_[document + 1]) marks_.push_back(document);
  }
}

std::size_t PlacePiece::document_at(std::uint64_t place) const {
  std::size_t document = marks_[place / kMarkStep];
  while (starts_[document + 1] <= place) ++document;
  return document;
}

PlaceReader PlacePiece::places(std::size_t word) const {
  return {stored_ ? as_text(stored_->places[word]) : places_[word], starts_.back()};
}

Range PlacePiece::words_of(const WordPattern& pattern) const {
  const std::string least = pattern.match == WordPattern::Match::kAcronym ? pattern.key + kAcronymMark : pattern.key;
  const std::size_t begin = first_not({0, words()}, [&](std::size_t word) { return key(word) < least; });
  const std::size_t limit = pattern.match == WordPattern::Match::kPrefix ? words() : std::min(begin + 2, words());
  return {begin, first_not({begin, limit}, [&](std::size_t word) { return pattern.fits(key(word)); })};
}

std::size_t PlacePiece::first_from(Range words, std::size_t bytes, std::string_view least) const {
  return first_not(words, [&](std::size_t word) { return key(word).substr(bytes) < least; });
}

// Mostly it is near, so the reach doubles first.
std::size_t PlacePiece::end_of_prefix(std::size_t word, std::size_t bytes) const {
  const auto shares = [&, prefix = key(word).substr(0, bytes)](std::size_t other) {
    return key(other).starts_with(prefix);
  };
  std::size_t reach = 1;
  while (word + reach < words() && shares(word + reach)) reach *= 2;
  return first_not({word + reach / 2 + 1, std::min(word + reach, words())}, shares);
}

std::uint64_t PlacePiece::occurrences(Range words) const {
  std::uint64_t total = 0;
  for (std::size_t word = words.begin; word < words.end; ++word) total += places(word).size();
  return total;
}

// The rarest word proposes places, a cacheful at a time, and each other word in turn confirms some.
std::vector<Posting> PlacePiece::find(const WordingPattern& pattern, const Context& context,
                                      const DocumentSet* within) const {
  constexpr std::uint64_t kProposedAtOnce = 1 << 13;
  std::vector<PatternWord> words;
  for (const WordPattern& word : pattern) {
    const Range keys = words_of(word);
    if (keys.size() == 0) return {};
    PatternWord& own = words.emplace_back(words.size());
    for (std::size_t key = keys.begin; key < keys.end; ++key)
      own.occurrences += own.readers.emplace_back(places(key)).size();
  }
  if (words.empty()) return {};
  std::ranges::sort(words, {}, &PatternWord::occurrences);
  const std::size_t tiles = words[0].occurrences / (kProposedAtOnce + 4 * words[0].readers.size()) + 1;
  const std::size_t step = 64 * (documents() / 64 / tiles + 1);
  // To go to each document of the set costs about as much as to try one place.
  const bool visits = within != nullptr && words[0].occurrences > documents() / 64 &&
                      within->count() * words[0].readers.size() < words[0].occurrences / 2;
  std::vector<Posting> found;
  std::vector<Range> ranges;
  std::vector<std::uint64_t> starts;
  for (std::size_t first = 0; first < documents(); first += step) {
    context.check();
    const Range tile{first, std::min(first + step, documents())};
    ranges.assign(visits ? 0 : 1, {starts_[tile.begin], starts_[tile.end]});
    const auto visit = [&](std::size_t d) {
      if (d < tile.end) ranges.push_back({starts_[d], starts_[d + 1]});  // the set may go on into other pieces
    };
    if (visits) within->for_each(tile, visit);
    words[0].propose(ranges, starts);
    for (PatternWord& word : std::span(words).subspan(1)) word.confirm(starts);
    for (const std::uint64_t start : starts) {
      const auto document = static_cast<std::uint32_t>(document_at(start));
      if (within != nullptr && !within->contains(document)) continue;
      if (found.empty() || found.back().document != document) found.push_back({document, 0});
      ++found.back().value;
    }
  }
  return found;
}

}  // namespace topicsmith
