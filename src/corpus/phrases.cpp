#include "topicsmith/corpus/phrases.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

constexpr double kMinNpmi = 0.25;  // below this, words merely meet by being common
constexpr std::size_t kMaxPhrases = 200'000;
constexpr std::size_t kMaxCandidates = std::size_t{1} << 23;

/// Two tokens, or the number of a two-word phrase and a third token.
using Pair = std::uint64_t;

Pair pair_of(std::uint32_t first, std::uint32_t second) { return (Pair{first} << 32) | second; }

struct PairHash {
  std::size_t operator()(Pair pair) const { return Random(pair).next(); }
};

template <class Value>
using PairMap = tsl::robin_map<Pair, Value, PairHash>;

struct Tally {
  std::uint64_t tf = 0;
  std::uint32_t df = 0;
  std::uint32_t last_document = 0;  // from 1, and only compared for equality
};

struct Phrase {
  std::vector<TokenId> words;
  Tally tally;
  bool kept = true;
  TokenId token = 0;
  std::vector<std::pair<std::string_view, std::uint64_t>> spellings;
};

/// Counts pairs in bounded memory: when the table is full, the rarest so far are forgotten.
class PairCounter {
 public:
  void add(Pair pair, std::size_t document) {
    Tally& tally = tallies_[pair];
    ++tally.tf;
    const auto number = static_cast<std::uint32_t>(document + 1);
    if (std::exchange(tally.last_document, number) != number) ++tally.df;
    if (tallies_.size() < kMaxCandidates) return;
    for (std::uint32_t floor = 1; tallies_.size() > kMaxCandidates / 2; ++floor) {
      for (auto entry = tallies_.begin(); entry != tallies_.end();) {
        entry = entry->second.df <= floor ? tallies_.erase(entry) : std::next(entry);
      }
    }
  }

  [[nodiscard]] std::vector<std::pair<Pair, Tally>> in_at_least(std::uint32_t documents) const {
    std::vector<std::pair<Pair, Tally>> common;
    std::ranges::copy_if(tallies_, std::back_inserter(common),
                         [&](const auto& entry) { return entry.second.df >= documents; });
    std::ranges::sort(common, {}, &std::pair<Pair, Tally>::first);
    return common;
  }

 private:
  PairMap<Tally> tallies_;
};

class PhraseFinder {
 public:
  PhraseFinder(const std::filesystem::path& folder, Vocabulary& vocabulary, const Context& context)
      : segment_(folder), vocabulary_(vocabulary), context_(context), min_df_(segment_.size() < 5000 ? 3 : 5) {}

  void find_pairs() {
    std::vector<bool> common;
    double total = 0;
    for (std::size_t id = 0; id < vocabulary_.size(); ++id) {
      common.push_back(vocabulary_[id].df >= min_df_);
      if (vocabulary_.modalities()[vocabulary_[id].modality] == kTextModality) total += vocabulary_[id].tf;
    }
    PairCounter counter;
    for_each_document(0, [&](std::size_t document, const Words& words) {
      for (std::size_t i = 0; i + 1 < words.tokens.size(); ++i) {
        const TokenId first = words.tokens[i];
        const TokenId second = words.tokens[i + 1];
        if (first != second && common[first] && common[second] && words.joined(i)) {
          counter.add(pair_of(first, second), document);
        }
      }
    });
    for (const auto& [pair, tally] : counter.in_at_least(min_df_)) {
      const auto first = static_cast<TokenId>(pair >> 32);
      const auto second = static_cast<TokenId>(pair);
      const auto together = static_cast<double>(tally.tf);
      const double pmi = std::log(together * total / (vocabulary_[first].tf * vocabulary_[second].tf));
      if (pmi < kMinNpmi * std::log(total / together)) continue;
      pairs_.emplace(pair, static_cast<std::uint32_t>(phrases_.size()));
      phrases_.push_back({{first, second}, tally});
    }
  }

  /// Two pairs that overlap make a triple. A pair that hardly occurs outside one triple gives way to it.
  void find_triples() {
    PairCounter counter;
    for_each_document(1, [&](std::size_t document, const Words& words) {
      std::optional<std::uint32_t> previous;
      for (std::size_t i = 0; i + 1 < words.tokens.size(); ++i) {
        const auto pair = pair_at(words, i);
        if (previous && pair) counter.add(pair_of(*previous, words.tokens[i + 1]), document);
        previous = pair;
      }
    });
    for (const auto& [triple, tally] : counter.in_at_least(min_df_)) {
      std::vector<TokenId> words = phrases_[triple >> 32].words;
      words.push_back(static_cast<TokenId>(triple));
      for (std::size_t i = 0; i < 2; ++i) {
        Phrase& part = phrases_[pairs_.at(pair_of(words[i], words[i + 1]))];
        if (ratio(tally.tf, part.tally.tf) >= 0.9) part.kept = false;
      }
      triples_.emplace(triple, static_cast<std::uint32_t>(phrases_.size()));
      phrases_.push_back({std::move(words), tally});
    }
  }

  void add_to_vocabulary() {
    std::vector<Phrase*> kept;
    for (Phrase& phrase : phrases_) {
      if (std::exchange(phrase.kept, false)) kept.push_back(&phrase);
    }
    std::ranges::stable_sort(kept, std::greater(), [](const Phrase* phrase) { return phrase->tally.df; });
    kept.resize(std::min(kept.size(), kMaxPhrases));
    for (Phrase* phrase : kept) {
      std::vector<std::string> keys;
      for (const TokenId word : phrase->words) keys.push_back(vocabulary_[word].key);
      phrase->kept = true;
      phrase->token = vocabulary_.add(vocabulary_.add_modality(kPhraseModality), join(keys, " "));
    }
  }

  void write_counts(const std::filesystem::path& path) {
    ListColumnWriter<TokenCount> file(path);
    for_each_document(2, [&](std::size_t /*document*/, const Words& words) {
      std::vector<TokenCount> cells;
      for (const auto& [token, count] : count_phrases(words)) {
        cells.push_back({token, static_cast<float>(count)});
        vocabulary_[token].add_document(static_cast<double>(count));
      }
      file.add(cells);
    });
    file.finish();
    for (const Phrase& phrase : phrases_) {
      if (phrase.kept) vocabulary_[phrase.token].form = commonest_form(phrase);
    }
  }

 private:
  struct Words {
    std::string_view text;
    std::size_t title_bytes;
    std::span<const TokenId> tokens;
    std::span<const Span> spans;

    [[nodiscard]] bool joined(std::size_t i) const { return are_adjacent(text, title_bytes, spans[i], spans[i + 1]); }
  };

  void for_each_document(int pass, FunctionRef<void(std::size_t, const Words&)> visit) const {
    for (std::size_t row = 0; row < segment_.size(); ++row) {
      if (row % 64 == 0) context_.report("Finding phrases", (pass + ratio(row, segment_.size())) / 3);
      context_.check();
      visit(row, {segment_.text(row), segment_.title(row).size(), segment_.sequence(row), segment_.spans(row)});
    }
  }

  [[nodiscard]] std::optional<std::uint32_t> pair_at(const Words& words, std::size_t i) const {
    const auto found = pairs_.find(pair_of(words.tokens[i], words.tokens[i + 1]));
    if (found == pairs_.end() || !words.joined(i)) return std::nullopt;
    return found->second;
  }

  std::map<TokenId, std::uint64_t> count_phrases(const Words& words) {
    std::map<TokenId, std::uint64_t> counts;
    const auto count = [&](Phrase& phrase, std::size_t first) {
      if (!phrase.kept) return;
      ++counts[phrase.token];
      const std::size_t begin = words.spans[first].begin;
      note_spelling(phrase, words.text.substr(begin, words.spans[first + phrase.words.size() - 1].end() - begin));
    };
    for (std::size_t i = 0; i + 1 < words.tokens.size(); ++i) {
      const auto pair = pair_at(words, i);
      if (!pair) continue;
      count(phrases_[*pair], i);
      if (i + 2 == words.tokens.size()) continue;
      const auto triple = triples_.find(pair_of(*pair, words.tokens[i + 2]));
      if (triple != triples_.end() && words.joined(i + 1)) count(phrases_[triple->second], i);
    }
    return counts;
  }

  static void note_spelling(Phrase& phrase, std::string_view spelling) {
    constexpr std::size_t kMaxSpellings = 16;  // the commonest is all but sure to be among the first
    const auto known = std::ranges::find(phrase.spellings, spelling, [](const auto& entry) { return entry.first; });
    if (known != phrase.spellings.end()) {
      ++known->second;
    } else if (phrase.spellings.size() < kMaxSpellings) {
      phrase.spellings.emplace_back(spelling, 1);
    }
  }

  static std::string commonest_form(const Phrase& phrase) {
    std::map<std::string, std::uint64_t> forms;
    for (const auto& [spelling, count] : phrase.spellings) forms[unicode_lower(printable(spelling))] += count;
    return std::ranges::max_element(forms, {}, [](const auto& entry) { return entry.second; })->first;
  }

  Segment segment_;
  Vocabulary& vocabulary_;
  const Context& context_;
  std::uint32_t min_df_;
  std::vector<Phrase> phrases_;
  PairMap<std::uint32_t> pairs_;  // indices into phrases_
  PairMap<std::uint32_t> triples_;
};

}  // namespace

bool are_adjacent(std::string_view text, std::size_t title_bytes, Span first, Span second) {
  if (second.length == 0 || first.length == 0 || (first.begin < title_bytes) != (second.begin < title_bytes)) {
    return false;
  }
  const std::string_view gap = text.substr(first.end(), second.begin - first.end());
  if (gap == " " || gap == "-" || gap == "\u00a0" || gap.empty()) return true;
  return trim(gap).empty() && std::ranges::count(gap, '\n') <= 1;
}

void find_phrases(const std::filesystem::path& segment_folder, Vocabulary& vocabulary, const Context& context) {
  PhraseFinder finder(segment_folder, vocabulary, context);
  finder.find_pairs();
  finder.find_triples();
  finder.add_to_vocabulary();
  finder.write_counts(segment_folder / kPhrasesFile);
}

}  // namespace topicsmith
