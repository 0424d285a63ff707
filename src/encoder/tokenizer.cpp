#include "topicsmith/encoder/tokenizer.h"

#include <unicode/utf8.h>

#include <span>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {
namespace {

/// Appends the table's pieces where the text has them, and what `between` makes of each stretch around them.
void tokenize_around(const PieceTable& table, std::string_view text, std::vector<ModelToken>& tokens,
                     FunctionRef<void(std::string_view)> between) {
  std::size_t done = 0;
  const auto catch_up = [&](std::size_t end) {
    const std::size_t first = tokens.size();
    between(text.substr(done, end - done));
    for (ModelToken& token : std::span(tokens).subspan(first)) token.begin += static_cast<std::uint32_t>(done);
  };
  for (std::size_t i = 0; i < text.size();) {
    if (const auto match = table.longest_prefix(text.substr(i))) {
      catch_up(i);
      tokens.push_back({match->id, static_cast<std::uint32_t>(i)});
      done = i += match->length;
    } else {
      ++i;
    }
  }
  catch_up(text.size());
}

void tokenize_words(const Subwords& subwords, std::string_view text, std::vector<ModelToken>& tokens) {
  for (std::size_t begin = text.find_first_not_of(' '); begin < text.size();) {
    const std::size_t end = text.find(' ', begin);
    const std::size_t first = tokens.size();
    subwords.cut(text.substr(begin, end - begin), tokens);
    for (ModelToken& token : std::span(tokens).subspan(first)) token.begin += static_cast<std::uint32_t>(begin);
    begin = text.find_first_not_of(' ', end);
  }
}

}  // namespace

void NormalText::append(char32_t character, std::size_t origin) {
  std::array<char, U8_MAX_LENGTH> encoded{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(encoded, length, character);
  for (std::size_t i = 0; i < length; ++i) {
    bytes.push_back(encoded[i]);
    origins.push_back(static_cast<std::uint32_t>(origin));
  }
}

std::vector<ModelToken> ModelTokenizer::tokenize(std::string_view text) const {
  std::vector<ModelToken> tokens;
  tokenize_around(special, text, tokens, [&](std::string_view plain) {
    const NormalText normal = subwords->normalize(plain);
    const std::size_t first = tokens.size();
    tokenize_around(added, normal.bytes, tokens,
                    [&](std::string_view words) { tokenize_words(*subwords, words, tokens); });
    for (ModelToken& token : std::span(tokens).subspan(first)) token.begin = normal.origins[token.begin];
  });
  return tokens;
}

}  // namespace topicsmith
