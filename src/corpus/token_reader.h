#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/analyzer.h"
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
  /// The vocabulary must outlive it.
  TokenReader(const Vocabulary& vocabulary, const AnalyzerSettings& settings);

  KnownTokens read(const Record& record, const Context& context);
  /// Of the record that was read last, which gave these tokens.
  [[nodiscard]] Wording wording(const Record& record, const KnownTokens& tokens) const {
    return {record.text, record.title_bytes, tokens.spans, sequence_};
  }

 private:
  [[nodiscard]] std::optional<TokenId> find_in_any_modality(std::string_view token) const;
  void match_typed_tokens(std::string_view text);
  void match_phrases(const Record& record, std::span<const Occurrence> words);
  void note(bool known, std::string_view form);
  void add(TokenId token, float weight);

  const Vocabulary& vocabulary_;
  bool prose_;
  Analyzer analyzer_;
  WordSplitter splitter_;
  std::vector<std::optional<TokenId>> ids_;  // by spelling
  std::vector<double> totals_;               // by token, for the current document
  std::vector<TokenHash> hashes_;            // by spelling
  std::vector<TokenHash> sequence_;          // of the current document
  KnownTokens found_;
};

}  // namespace topicsmith
