#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/string_table.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/corpus/segment.h"
#include "topicsmith/text/han_words.h"
#include "topicsmith/text/language.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/stemmer.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {

/// Stored with a corpus, so that queries are read as its documents were. The defaults are those of a workspace that
/// stores none.
struct AnalyzerSettings {
  std::string language = "auto";  // or "none", or names between commas
  bool prose = true;              // false if the documents came as tokens
  bool stop_words = true;         // the language's own
  std::shared_ptr<const Lexicon> lexicon;
  int edition = 1;                 // see kWordRules
  std::vector<std::string> found;  // for "auto": the documents' languages, commonest first
  std::uint64_t stemmer = kFirstStemmerMark;
  std::shared_ptr<const HanWords> han_words;

  /// Those that are named or found.
  [[nodiscard]] std::vector<const Language*> languages() const;
  /// For a text in one of those; with null, for one whose language is not known.
  [[nodiscard]] std::string languages_for(const Language* own) const;
  /// Whether the documents were stemmed by another release of Snowball than this program has.
  [[nodiscard]] bool has_other_stems() const { return prose && language != "none" && stemmer != stemmer_mark(edition); }
};

/// One way of writing a token.
struct Spelling {
  std::string modality;
  Term term;
};

struct Occurrence {
  std::uint32_t spelling;
  float weight;
  Span span;                                 // empty for a token from a field
  const Transaction* transaction = nullptr;  // in the record
  std::uint32_t case_votes = kFullVotes;     // how much its capitals, or their lack, say of how the word is written

  static constexpr std::uint32_t kFullVotes = 10;
};

/// Turns records into tokens. It remembers each spelling that it meets, so a word is normalised only once.
/// One object serves one thread.
class Analyzer {
 public:
  explicit Analyzer(const AnalyzerSettings& settings);

  /// Takes over what an import has learned of its languages since.
  void follow(const AnalyzerSettings& settings);

  /// A corpus of prose reads given words as prose too. A corpus of tokens takes only the given tokens.
  /// By default the record is read in the likeliest of the corpus's languages.
  std::vector<Occurrence> analyze(const Record& record, const Context& context, const Language* language = nullptr);

  /// The corpus's languages if some of them share a script, so that a text's own matters. Otherwise none.
  [[nodiscard]] std::span<const Language* const> rivals() const { return rivals_; }
  [[nodiscard]] const std::vector<Spelling>& spellings() const { return spellings_; }

 private:
  /// For the texts of one language.
  struct WordReader {
    Normalizer normalizer;
    StringTable words;  // to spellings or kNoSpelling, and with kHasCapitals
    bool joins_han;
  };

  WordReader& reader_for(const Language* language);
  void add_words(WordReader& reader, std::string_view text, std::size_t position, float weight,
                 std::vector<Occurrence>& occurrences, const Context& context);
  std::uint32_t learn_word(WordReader& reader, std::string_view word);
  void hash_given(const Record& record);
  std::uint32_t given_spelling(const Record& record, std::size_t token);

  AnalyzerSettings settings_;
  std::vector<const Language*> rivals_;
  WordSplitter splitter_;
  std::map<std::string, WordReader> readers_;      // by their lists of languages
  std::map<const Language*, WordReader*> in_use_;  // for the current settings
  std::map<std::string, StringTable> given_;       // by modality
  std::vector<StringTable*> given_tables_;         // of the current record's modalities
  std::vector<std::uint64_t> given_hashes_;        // of its tokens
  std::vector<Spelling> spellings_;
};

}  // namespace topicsmith
