#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// Stands for a token in any vocabulary, and so may be stored.
using TokenHash = std::uint64_t;

TokenHash hash_token(std::string_view modality, std::string_view key);
inline TokenHash extend_run(TokenHash run, TokenHash next) { return (run + next) * 0x9e3779b97f4a7c15; }
/// Of some tokens in a row.
inline TokenHash hash_run(std::span<const TokenHash> tokens) {
  TokenHash run = 0;
  for (const TokenHash token : tokens) run = extend_run(run, token);
  return run;
}
/// By token. A phrase has the hash of the run of its words.
std::vector<TokenHash> hash_tokens(const Vocabulary& vocabulary);

/// A text's tokens in their order, in terms that a stored document and a new one share.
struct Wording {
  static Wording of(const Document& document, std::span<const TokenHash> hashes);

  std::string_view text;
  std::size_t title_bytes = 0;
  std::span<const Span> spans;
  std::vector<TokenHash> tokens;  // one for each span

  /// The first token that starts at this byte or later.
  [[nodiscard]] std::size_t token_from(std::size_t byte) const;
};

/// A piece of a text that other texts may have too.
struct Passage {
  Range tokens;
  std::uint64_t hash;     // of those; it is cheap, and rules out nearly every passage
  std::string_view line;  // if it is a whole line or sentence
};

/// The short pieces where formulas stand: the first two lines, the last three, and the last sentence.
std::vector<Passage> edge_passages(const Wording& wording);

/// Those, and every run of five tokens. The title has none, since texts that share one share a subject.
void for_each_passage(const Wording& wording, const auto& visit) {
  constexpr std::size_t kRunTokens = 5;
  for (std::size_t i = wording.token_from(wording.title_bytes); i + kRunTokens <= wording.tokens.size(); ++i)
    visit(Passage{{i, i + kRunTokens}, hash_run({&wording.tokens[i], kRunTokens})});
  for (const Passage& passage : edge_passages(wording)) visit(passage);
}

/// A hash of its letters and digits, stop words too, whatever their case and spacing. 0 for a run with so few letters
/// that it may recur by chance.
std::uint64_t hash_verbatim(const Wording& wording, const Passage& passage);
std::uint64_t hash_letters(std::string_view text);

}  // namespace topicsmith
