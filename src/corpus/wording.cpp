#include "topicsmith/corpus/wording.h"

#include <algorithm>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMinRunLetters = 30;
constexpr std::size_t kMaxLineBytes = 80;
constexpr std::string_view kBlanks = " \t\r\n";

/// Their hash, and how many bytes they are.
std::pair<std::uint64_t, std::size_t> fold_letters(std::string_view text) {
  std::uint64_t hash = 1;
  std::size_t letters = 0;
  for (const unsigned char byte : text) {
    const bool is_letter = static_cast<unsigned char>((byte | 0x20) - 'a') < 26;
    if (!is_letter && byte < 0x80 && (byte < '0' || byte > '9')) continue;
    hash = (hash ^ (is_letter ? byte | 0x20U : byte)) * 0x100000001b3;
    ++letters;
  }
  return {hash, letters};
}

void add_line(const Wording& wording, std::string_view line, std::vector<Passage>& passages) {
  if (line.empty() || line.size() > kMaxLineBytes) return;
  const auto begin = static_cast<std::size_t>(line.data() - wording.text.data());
  const Range tokens{wording.token_from(begin), wording.token_from(begin + line.size())};
  if (tokens.begin < tokens.end)
    passages.push_back({tokens, ~hash_run(std::span(wording.tokens).subspan(tokens.begin, tokens.size())), line});
}

std::string_view last_sentence(std::string_view line) {
  for (std::size_t end = line.size(); end > 2 && line.size() - end <= kMaxLineBytes; --end) {
    if (line[end - 2] == ' ' && std::string_view(".!?").find(line[end - 3]) != std::string_view::npos)
      return line.substr(end - 1);
  }
  return {};
}

}  // namespace

TokenHash hash_token(std::string_view modality, std::string_view key) { return hash_bytes(key, hash_bytes(modality)); }

std::vector<TokenHash> hash_tokens(const Vocabulary& vocabulary) {
  const auto phrases = vocabulary.find_modality(kPhraseModality);
  std::vector<TokenHash> hashes(vocabulary.size());
  for (std::size_t id = 0; id < vocabulary.size(); ++id) {
    const Token& token = vocabulary[id];
    if (token.modality != phrases || token.key.find(' ') == std::string::npos) {
      hashes[id] = hash_token(vocabulary.modalities()[token.modality], token.key);
      continue;
    }
    for (const std::string_view word : split(token.key, " "))
      hashes[id] = extend_run(hashes[id], hash_token(kTextModality, word));
  }
  return hashes;
}

Wording Wording::of(const Document& document, std::span<const TokenHash> hashes) {
  Wording wording{document.text(), document.title().size(), document.spans()};
  wording.tokens.resize(wording.spans.size());
  std::ranges::transform(document.sequence(), wording.tokens.begin(), [&](TokenId token) { return hashes[token]; });
  return wording;
}

std::size_t Wording::token_from(std::size_t byte) const {
  if (byte == 0) return 0;
  const auto found = std::ranges::partition_point(spans, [&](Span span) { return span.begin < byte; });
  return static_cast<std::size_t>(found - spans.begin());
}

std::vector<Passage> edge_passages(const Wording& wording) {
  std::vector<Passage> passages;
  std::string_view rest = trim(wording.text.substr(wording.title_bytes), kBlanks);
  for (int i = 0; i < 3 && !rest.empty(); ++i) {
    const std::string_view line = rest.substr(rest.rfind('\n') + 1);
    add_line(wording, line, passages);
    if (i == 0) add_line(wording, last_sentence(line), passages);
    rest = trim(rest.substr(0, rest.size() - line.size()), kBlanks);
  }
  for (int i = 0; i < 2 && !rest.empty(); ++i) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    add_line(wording, line, passages);
    rest = trim(rest.substr(line.size()), kBlanks);
  }
  return passages;
}

std::uint64_t hash_letters(std::string_view text) { return fold_letters(text).first; }

std::uint64_t hash_verbatim(const Wording& wording, const Passage& passage) {
  if (!passage.line.empty()) return passage.hash ^ hash_letters(passage.line);
  if (wording.spans[passage.tokens.begin].length == 0) return passage.hash;  // a given token that the text lacks
  const std::size_t begin = std::min<std::size_t>(wording.spans[passage.tokens.begin].begin, wording.text.size());
  const std::size_t end = std::max(begin, wording.spans[passage.tokens.end - 1].end());
  const auto [hash, letters] = fold_letters(wording.text.substr(begin, end - begin));
  return letters < kMinRunLetters ? 0 : passage.hash ^ hash;
}

}  // namespace topicsmith
