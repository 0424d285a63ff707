#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/key_index.h"
#include "topicsmith/corpus/analyzer.h"
#include "topicsmith/corpus/embedder.h"
#include "topicsmith/corpus/wording.h"

namespace topicsmith {

/// How much of a new document a vocabulary has.
struct Coverage {
  std::uint64_t known = 0;
  std::uint64_t unknown = 0;
  std::vector<std::string> unknown_examples;
};

inline constexpr TokenId kUnknownToken = ~TokenId{0};

/// A new document in a vocabulary's terms.
struct KnownTokens {
  struct Group {
    std::string type;
    float count;
    std::vector<TokenId> members;
  };

  std::vector<TokenCount> counts;  // each token that stands alone, and each phrase, once
  std::vector<Group> transactions;
  std::vector<TokenId> sequence;  // in the order of the text, with kUnknownToken for the others
  std::vector<Span> spans;        // one for each of those
  std::size_t title_tokens = 0;   // at the start of the sequence
  Coverage coverage;
};

/// Reads new documents and queries as a corpus's own were read. One object serves one thread.
class TokenReader {
 public:
  /// The vocabulary must outlive it. A query's words are looked for in each of the corpus's languages.
  TokenReader(const Vocabulary& vocabulary, const AnalyzerSettings& settings, TextRole role = TextRole::kDocument);

  KnownTokens read(const Record& record, const Context& context);
  /// Of the record that was read last, which gave these tokens.
  [[nodiscard]] Wording wording(const Record& record, const KnownTokens& tokens) const {
    return {record.text, record.title_bytes, tokens.spans, sequence_};
  }

 private:
  [[nodiscard]] std::optional<TokenId> find_in_any_modality(std::string_view token) const;
  std::vector<Occurrence> analyze(const Record& record, const Context& context, const Language* language = nullptr);
  [[nodiscard]] std::optional<TokenId> find_by_older_stem(std::string_view form) const;
  void try_other_languages(const Record& record, std::vector<Occurrence>& words, const Context& context);
  std::optional<TokenId> find_in_any_case(std::string_view token);
  void match_typed_tokens(std::string_view text);
  void match_phrases(const Record& record, std::span<const Occurrence> words);
  void note(bool known, std::string_view form);
  void add(TokenId token, float weight);

  const Vocabulary& vocabulary_;
  AnalyzerSettings settings_;
  TextRole role_;
  Analyzer analyzer_;
  WordSplitter splitter_;
  std::vector<std::optional<TokenId>> ids_;  // by spelling
  KeyMap<double> totals_;                    // by token, for the current document
  std::vector<TokenHash> hashes_;            // by spelling
  std::vector<TokenHash> sequence_;          // of the current document
  KnownTokens found_;
  std::optional<StringTable> with_capitals_;  // given tokens by their lower case, once a typed word needs them
};

}  // namespace topicsmith
