#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/string_table.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/corpus/segment.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {

/// Stored with a corpus, so that queries are read as its documents were.
struct AnalyzerSettings {
  std::string language = "auto";
  bool prose = true;       // false if the documents came as tokens
  bool stop_words = true;  // the language's own
  std::shared_ptr<const Lexicon> lexicon;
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
};

/// Turns records into tokens. It remembers each spelling that it meets, so a word is normalised only once.
/// One object serves one thread.
class Analyzer {
 public:
  explicit Analyzer(const AnalyzerSettings& settings);

  /// A corpus of prose reads given words as prose too. A corpus of tokens takes only the given tokens.
  std::vector<Occurrence> analyze(const Record& record, const Context& context);

  [[nodiscard]] const std::vector<Spelling>& spellings() const { return spellings_; }

 private:
  void add_words(std::string_view text, std::size_t position, float weight, std::vector<Occurrence>& occurrences,
                 const Context& context);
  std::uint32_t learn_word(std::string_view word);
  std::uint32_t given_spelling(const std::string& modality, const std::string& token);

  bool prose_;
  WordSplitter splitter_;
  Normalizer normalizer_;
  StringTable words_;  // to spellings, or to kNoSpelling
  StringTable given_;
  std::string given_key_;
  std::vector<Spelling> spellings_;
};

}  // namespace topicsmith
