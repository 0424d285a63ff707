#include "topicsmith/corpus/wording.h"

#include <algorithm>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMinRunLetters = 30;
constexpr std::size_t kMaxLineBytes = 80;

std::string_view without_blanks(std::string_view text) {
  const auto is_blank = [](unsigned char byte) { return byte <= ' '; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view last_sentence(std::string_view line) {
  for (std::size_t end = line.size(); end > 2 && line.size() - end <= kMaxLineBytes; --end) {
    if (line[end - 2] == ' ' && (line[end - 3] == '.' || line[end - 3] == '!' || line[end - 3] == '?'))
      return line.substr(end - 1);
  }
  return {};
}

}  // namespace

TokenHash hash_token(std::string_view modality, std::string_view key) { return hash_bytes(key, hash_bytes(modality)); }

TokenHash hash_token(const Vocabulary& vocabulary, TokenId id) {
  const Token token = vocabulary[id];
  const std::string& modality = vocabulary.modalities()[token.modality];
  if (modality != kPhraseModality || token.key.find(' ') == std::string::npos) return hash_token(modality, token.key);
  TokenHash run = 0;
  for (const std::string_view word : split(token.key, " ")) run = extend_run(run, hash_token(kTextModality, word));
  return run;
}

std::vector<TokenHash> hash_tokens(const Vocabulary& vocabulary) {
  std::vector<TokenHash> hashes(vocabulary.size());
  for (TokenId id = 0; id < vocabulary.size(); ++id) hashes[id] = hash_token(vocabulary, id);
  return hashes;
}

Wording Wording::of(const Document& document, std::span<const TokenHash> hashes) {
  const std::vector<TokenId> sequence = document.sequence();
  Wording wording({}, document.title_bytes(), {}, std::vector<TokenHash>(sequence.size()));
  std::ranges::transform(sequence, wording.tokens.begin(), [&](TokenId token) { return hashes[token]; });
  wording.stored_ = document;
  return wording;
}

std::string_view Wording::text() const {
  if (stored_ && text_.empty()) text_ = stored_->text();
  return text_;
}

std::span<const Span> Wording::spans() const {
  if (stored_ && spans_.empty()) spans_ = stored_->spans();
  return spans_;
}

std::size_t Wording::token_from(std::size_t byte) const {
  if (byte == 0) return 0;
  const std::span<const Span> all = spans();
  // It is always near an end.
  const bool is_early = byte <= (stored_ ? stored_->text_bytes() : text_.size()) / 2;
  std::size_t token = is_early ? 0 : all.size();
  while (is_early && token < all.size() && all[token].begin < byte) ++token;
  while (!is_early && token > 0 && all[token - 1].begin >= byte) --token;
  return token;
}

std::array<std::string_view, 6> edge_lines(const Wording& wording) {
  std::array<std::string_view, 6> lines;
  std::string_view rest = without_blanks(wording.text().substr(wording.title_bytes));
  for (std::string_view& line : std::span(lines).first(3)) {
    line = rest.substr(rest.rfind('\n') + 1);
    rest = without_blanks(rest.substr(0, rest.size() - line.size()));
  }
  for (std::string_view& line : std::span(lines).subspan(3, 2)) {
    line = rest.substr(0, rest.find('\n'));
    rest = without_blanks(rest.substr(line.size()));
  }
  lines.back() = last_sentence(lines.front());
  for (std::string_view& line : lines) line = line.size() > kMaxLineBytes ? std::string_view() : without_blanks(line);
  return lines;
}

Range Excerpt::tokens(const Wording& wording) const {
  if (line.empty()) return run;
  const auto begin = static_cast<std::size_t>(line.data() - wording.text().data());
  const std::size_t first = wording.token_from(begin);
  return {first, std::max(first, wording.token_from(begin + line.size()))};
}

std::uint64_t Excerpt::verbatim(const Wording& wording) const {
  if (!line.empty()) return tokens(wording).size() > 0 ? hash : 0;
  if (wording.spans()[run.begin].length == 0) return hash;  // a given token that the text lacks
  const std::size_t begin = std::min<std::size_t>(wording.spans()[run.begin].begin, wording.text().size());
  std::uint64_t folded = hash;
  std::size_t letters = 0;
  for (const unsigned char byte :
       wording.text().substr(begin, std::max(begin, wording.spans()[run.end - 1].end()) - begin)) {
    if (byte < 0x80 && static_cast<unsigned char>((byte | 0x20) - 'a') >= 26) continue;
    folded = (folded ^ (byte | 0x20U)) * 0x100000001b3;
    ++letters;
  }
  return letters < kMinRunLetters ? 0 : folded;
}

}  // namespace topicsmith
