#include "topicsmith/corpus/phrases.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/shown_forms.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

constexpr double kMinNpmi = 0.25;  // below this, words merely meet by being common
constexpr std::size_t kMaxPhrases = 200'000;
constexpr std::size_t kChunkTextBytes = std::size_t{8} << 20;
constexpr std::size_t kPieceDocuments = 16;

struct Phrase {
  std::vector<TokenId> words;
  PairTally tally;
  bool kept = true;
  TokenId token = 0;
  std::vector<std::pair<std::string, std::uint64_t>> spellings;
};

class PhraseFinder {
 public:
  PhraseFinder(const std::filesystem::path& folder, Vocabulary& vocabulary, const Context& context)
      : folder_(folder),
        segment_(folder, /*with_phrases=*/false),
        vocabulary_(vocabulary),
        context_(context),
        min_df_(least_phrase_df(segment_.size())),
        least_tallied_(min_df_) {}

  /// `whole` is a copy of the share's.
  PhraseFinder(const CorpusShare& share, Vocabulary& whole, const Context& context)
      : PhraseFinder(share.segment_folder, whole, context) {
    min_df_ = least_phrase_df(share.documents);
    least_tallied_ = 1;
    for (std::size_t id = 0; id < share.own.size(); ++id) {
      const Token token = share.own[id];
      const auto found = whole.find(whole.require_modality(share.own.modalities()[token.modality]), token.key);
      if (!found) throw UsageError("the whole corpus lacks a token of one of its shares");
      whole_ids_.push_back(*found);
    }
  }

  [[nodiscard]] PairTallies tally_pairs() const {
    std::vector<bool> common;
    for (std::size_t id = 0; id < vocabulary_.size(); ++id) common.push_back(vocabulary_.stats(id).df >= min_df_);
    return count_pairs(0, [&](const Words& words, const auto& add) {
      for (std::size_t i = 0; i + 1 < words.tokens.size(); ++i) {
        const TokenId first = words.tokens[i];
        const TokenId second = words.tokens[i + 1];
        if (first != second && common[first] && common[second] && words.joined(i)) {
          add(pair_of(first, second));
        }
      }
    });
  }

  void choose_pairs(const PairTallies& counted) {
    const double total = vocabulary_.extents()[vocabulary_.require_modality(kTextModality)].tf;
    for (const auto& [pair, tally] : counted) {
      const auto first = static_cast<TokenId>(pair >> 32);
      const auto second = static_cast<TokenId>(pair);
      const auto together = static_cast<double>(tally.tf);
      const double pmi = std::log(together * total / (vocabulary_[first].tf * vocabulary_[second].tf));
      if (pmi < kMinNpmi * std::log(total / together)) continue;
      add_pair({{first, second}, tally});
    }
  }

  /// Two pairs that overlap make a triple.
  [[nodiscard]] PairTallies tally_triples() const {
    return count_pairs(1, [&](const Words& words, const auto& add) {
      std::optional<std::uint32_t> previous;
      for (std::size_t i = 0; i + 1 < words.tokens.size(); ++i) {
        const auto pair = pair_at(words, i);
        if (previous && pair) add(pair_of(*previous, words.tokens[i + 1]));
        previous = pair;
      }
    });
  }

  /// A pair that hardly occurs outside one triple gives way to it.
  void choose_triples(const PairTallies& counted) {
    for (const auto& [triple, tally] : counted) {
      std::vector<TokenId> words = phrases_[triple >> 32].words;
      words.push_back(static_cast<TokenId>(triple));
      for (std::size_t i = 0; i < 2; ++i) {
        Phrase& part = phrases_[*pairs_.find(pair_of(words[i], words[i + 1]))];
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
      for (const TokenId word : phrase->words) keys.emplace_back(vocabulary_[word].key);
      phrase->kept = true;
      phrase->token = vocabulary_.add(vocabulary_.add_modality(kPhraseModality), join(keys, " "));
    }
  }

  /// In place of the steps above.
  void take_known_phrases() {
    std::vector<Phrase> triples;
    for (TokenId id = 0; id < vocabulary_.size(); ++id) {
      if (vocabulary_.modalities()[vocabulary_[id].modality] != kPhraseModality) continue;
      Phrase phrase{.token = id};
      const auto keys = split(vocabulary_[id].key, " ");
      for (const std::string_view key : keys) {
        if (const auto word = vocabulary_.find(vocabulary_.require_modality(kTextModality), key))
          phrase.words.push_back(*word);
      }
      // A few signs fold to text with a space in it, so a key may not come apart. A model's may have unknown words.
      if (phrase.words.size() < keys.size()) continue;
      if (phrase.words.size() == 2) add_pair(phrase);
      if (phrase.words.size() == 3) triples.push_back(phrase);
    }
    for (const Phrase& triple : triples) add_pair({.words = triple.words, .kept = false});
    for (Phrase& triple : triples) {
      triples_.emplace(pair_of(add_pair(triple), triple.words[2]), static_cast<std::uint32_t>(phrases_.size()));
      phrases_.push_back(std::move(triple));
    }
  }

  void write_counts() {
    TokenListWriter<TokenCount> file(folder_ / kPhrasesFile);
    for_each_chunk(2, [&](Range rows) {
      std::vector<std::vector<Match>> matches(rows.size());
      parallel_for(context_, rows, kPieceDocuments, [&](Range piece) {
        for (std::size_t row = piece.begin; row < piece.end; ++row)
          matches[row - rows.begin] = match(words_of({segment_, row}));
      });
      for (const std::vector<Match>& found : matches) file.add(tally(found));
    });
    file.finish();
    std::vector<std::string> forms(phrases_.size());
    parallel_for(context_, {0, phrases_.size()}, 1024, [&](Range piece) {
      for (std::size_t i = piece.begin; i < piece.end; ++i) {
        if (const Phrase& phrase = phrases_[i]; !phrase.spellings.empty() && vocabulary_[phrase.token].form.empty())
          forms[i] = choose_phrase_form(phrase.spellings, phrase.words, vocabulary_);
      }
    });
    for (std::size_t i = 0; i < forms.size(); ++i) {
      if (!forms[i].empty()) vocabulary_.set_form(phrases_[i].token, forms[i]);
    }
  }

 private:
  struct Match {
    TokenId token;
    std::uint32_t phrase;
    std::uint32_t begin;
    std::string spelling;
  };

  struct Words {
    explicit Words(const Document& document)
        : text(document.text()),
          title_bytes(document.title_bytes()),
          tokens(document.sequence()),
          spans(document.spans()) {}

    std::string text;
    std::size_t title_bytes;
    std::vector<TokenId> tokens;
    std::vector<Span> spans;

    [[nodiscard]] bool joined(std::size_t i) const { return are_adjacent(text, title_bytes, spans[i], spans[i + 1]); }
  };

  [[nodiscard]] Words words_of(const Document& document) const {
    Words words(document);
    if (whole_ids_.empty()) return words;
    for (TokenId& token : words.tokens) token = whole_ids_[token];
    return words;
  }

  /// What has been read leaves memory after each chunk.
  void for_each_chunk(int pass, FunctionRef<void(Range)> visit) const {
    for (Range rows; rows.end < segment_.size(); rows.begin = rows.end) {
      context_.report("Finding phrases", (pass + ratio(rows.end, segment_.size())) / 3);
      if (rows.begin > 0) segment_.release_counts();
      for (std::uint64_t bytes = 0; rows.end < segment_.size() && bytes < kChunkTextBytes;)
        bytes += 100 + Document(segment_, rows.end++).text_bytes();
      visit(rows);
    }
  }

  /// Those that are in enough documents, of the pairs that `find(words, add)` gives.
  [[nodiscard]] PairTallies count_pairs(int pass, const auto& find) const {
    PairCounter counter;
    for_each_chunk(pass, [&](Range rows) {
      const std::size_t grain = 1 + rows.size() / 16;
      std::vector<PairCounter::Batch> batches(16);
      parallel_for(context_, rows, grain, [&](Range piece) {
        PairCounter::Batch& batch = batches[(piece.begin - rows.begin) / grain];
        for (std::size_t row = piece.begin; row < piece.end; ++row)
          find(words_of({segment_, row}), [&](Pair pair) { batch.add(pair, row); });
      });
      counter.add(batches, context_);
    });
    return counter.in_at_least(least_tallied_);
  }

  /// Unless it is there. Returns its index.
  std::uint32_t add_pair(Phrase phrase) {
    const std::uint32_t index = pairs_.add(pair_of(phrase.words[0], phrase.words[1]));
    if (index == phrases_.size()) phrases_.push_back(std::move(phrase));
    return index;
  }

  [[nodiscard]] std::optional<std::uint32_t> pair_at(const Words& words, std::size_t i) const {
    const auto pair = pairs_.find(pair_of(words.tokens[i], words.tokens[i + 1]));
    return pair && words.joined(i) ? pair : std::nullopt;
  }

  /// By token, and then in the order of the text.
  [[nodiscard]] std::vector<Match> match(const Words& words) const {
    std::vector<Match> matches;
    const auto add = [&](std::uint32_t phrase, std::size_t first, std::size_t last) {
      const std::uint32_t begin = words.spans[first].begin;
      if (phrases_[phrase].kept)
        matches.push_back(
            {phrases_[phrase].token, phrase, begin, words.text.substr(begin, words.spans[last].end() - begin)});
    };
    for (std::size_t i = 0; i + 1 < words.tokens.size(); ++i) {
      const auto pair = pair_at(words, i);
      if (!pair) continue;
      add(*pair, i, i + 1);
      if (i + 2 == words.tokens.size() || !words.joined(i + 1)) continue;
      const auto triple = triples_.find(pair_of(*pair, words.tokens[i + 2]));
      if (triple != triples_.end()) add(triple->second, i, i + 2);
    }
    std::ranges::sort(matches, {}, [](const Match& found) { return std::pair(found.token, found.begin); });
    return matches;
  }

  std::vector<TokenCount> tally(std::span<const Match> matches) {
    std::vector<TokenCount> cells;
    for (const Match& found : matches) {
      if (cells.empty() || cells.back().token != found.token) cells.push_back({found.token, 0});
      ++cells.back().count;
      note_spelling(phrases_[found.phrase], found.spelling);
    }
    for (const auto [token, count] : cells) vocabulary_.counts(token).add_document(count);
    return cells;
  }

  static void note_spelling(Phrase& phrase, std::string_view spelling) {
    constexpr std::size_t kMaxSpellings = 16;  // the commonest is all but sure to be among the first
    const auto known = std::ranges::find(phrase.spellings, spelling, &std::pair<std::string, std::uint64_t>::first);
    if (known != phrase.spellings.end()) {
      ++known->second;
    } else if (phrase.spellings.size() < kMaxSpellings) {
      phrase.spellings.emplace_back(spelling, 1);
    }
  }

  std::filesystem::path folder_;
  CorpusSegment segment_;
  Vocabulary& vocabulary_;
  const Context& context_;
  std::uint32_t min_df_;
  std::uint32_t least_tallied_;     // a share cannot tell which pairs the others will make frequent
  std::vector<TokenId> whole_ids_;  // by a share's own
  std::vector<Phrase> phrases_;
  KeyIndex pairs_{30'000};  // they come first in phrases_
  KeyMap<std::uint32_t> triples_;
};

}  // namespace

bool are_adjacent(std::string_view text, std::size_t title_bytes, Span first, Span second) {
  if (second.length == 0 || first.length == 0 || (first.begin < title_bytes) != (second.begin < title_bytes)) {
    return false;
  }
  const std::string_view gap = text.substr(first.end(), second.begin - first.end());
  if (gap == " " || gap == "-" || gap == "\u00a0") return true;
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  return std::ranges::all_of(gap, is_space) && std::ranges::count(gap, '\n') <= 1;
}

void find_phrases(const std::filesystem::path& segment_folder, Vocabulary& vocabulary, const Context& context,
                  std::span<const std::string> kept) {
  PhraseFinder finder(segment_folder, vocabulary, context);
  finder.choose_pairs(finder.tally_pairs());
  finder.choose_triples(finder.tally_triples());
  finder.add_to_vocabulary();
  const std::size_t found = vocabulary.size();
  for (const std::string& key : kept) vocabulary.add(vocabulary.add_modality(kPhraseModality), key);
  if (vocabulary.size() == found) {
    finder.write_counts();
  } else {
    count_known_phrases(segment_folder, vocabulary, context);
  }
}

void count_known_phrases(const std::filesystem::path& segment_folder, Vocabulary& vocabulary, const Context& context) {
  PhraseFinder finder(segment_folder, vocabulary, context);
  finder.take_known_phrases();
  finder.write_counts();
}

PairTallies tally_word_pairs(const CorpusShare& share, const Context& context) {
  Vocabulary whole = share.whole;
  return PhraseFinder(share, whole, context).tally_pairs();
}

PairTallies tally_word_triples(const CorpusShare& share, const PairTallies& pairs, const Context& context) {
  Vocabulary whole = share.whole;
  PhraseFinder finder(share, whole, context);
  finder.choose_pairs(pairs);
  return finder.tally_triples();
}

Vocabulary count_shared_phrases(const CorpusShare& share, const PairTallies& pairs, const PairTallies& triples,
                                const Context& context) {
  Vocabulary whole = share.whole;
  PhraseFinder finder(share, whole, context);
  finder.choose_pairs(pairs);
  finder.choose_triples(triples);
  finder.add_to_vocabulary();
  finder.write_counts();
  return whole;
}

}  // namespace topicsmith
