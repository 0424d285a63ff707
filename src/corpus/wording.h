#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "topicsmith/base/hash.h"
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
/// One of those.
TokenHash hash_token(const Vocabulary& vocabulary, TokenId id);

/// A text's tokens in their order, in terms that a stored document and a new one share. Mostly the tokens are enough,
/// so a stored document's text and spans are read when they are first asked for. One object serves one thread at a
/// time.
class Wording {
 public:
  Wording() = default;
  Wording(std::string text, std::size_t title, std::vector<Span> spans, std::vector<TokenHash> hashes)
      : title_bytes(title), tokens(std::move(hashes)), text_(std::move(text)), spans_(std::move(spans)) {}
  static Wording of(const Document& document, std::span<const TokenHash> hashes);

  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::span<const Span> spans() const;
  /// The first token that starts at this byte or later.
  [[nodiscard]] std::size_t token_from(std::size_t byte) const;

  std::size_t title_bytes = 0;
  std::vector<TokenHash> tokens;  // one for each span

 private:
  std::optional<Document> stored_;
  mutable std::string text_;
  mutable std::vector<Span> spans_;
};

/// A piece of a text that other texts may have too.
struct Excerpt {
  std::uint64_t hash;  // of a run's tokens or a line's bytes; it is cheap, and rules out nearly every passage
  Range run;
  std::string_view line;  // if it is a whole line or sentence

  [[nodiscard]] Range tokens(const Wording& wording) const;
  /// Tells runs of the same tokens apart by their stop words. Case, spacing and numbers may differ, as they do on pages
  /// made from a template. 0 for a run with so few letters that it may recur by chance, as in a table.
  [[nodiscard]] std::uint64_t verbatim(const Wording& wording) const;
};

/// The short pieces where formulas stand: the first two lines, the last three, and the last sentence.
/// Those that are long or absent are empty.
std::array<std::string_view, 6> edge_lines(const Wording& wording);

void for_each_edge_line(const Wording& wording, const auto& visit) {
  for (const std::string_view line : edge_lines(wording)) {
    if (!line.empty()) visit(Excerpt{hash_bytes(line), {}, line});
  }
}

/// Every run of five tokens. The title has none, since texts that share one share a subject.
void for_each_run(const Wording& wording, const auto& visit) {
  constexpr std::size_t kRunTokens = 5;
  for (std::size_t i = wording.token_from(wording.title_bytes); i + kRunTokens <= wording.tokens.size(); ++i)
    visit(Excerpt{hash_run({&wording.tokens[i], kRunTokens}), {i, i + kRunTokens}});
}

void for_each_passage(const Wording& wording, const auto& visit) {
  for_each_run(wording, visit);
  for_each_edge_line(wording, visit);
}

}  // namespace topicsmith
