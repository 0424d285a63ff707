#include "topicsmith/formats/tokens/token_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

constexpr std::string_view kPlain = ":| \t\n\r\v\f";
constexpr std::array<std::string_view, 8> kLookalikes{"꞉", "∣", "␣", "␉", "␊", "␍", "␋", "␌"};
constexpr std::string_view kLiteral = "␛";  // goes before one of these signs where the token itself has it
constexpr std::size_t kSignBytes = 3;

}  // namespace

std::string escape_token(std::string_view token, bool whitespace_only) {
  std::string text;
  for (std::size_t i = 0; i < token.size(); ++i) {
    const std::size_t plain = kPlain.find(token[i], whitespace_only ? kPlain.find(' ') : 0);
    if (plain != std::string_view::npos && (token[i] != '|' || i == 0)) {
      text += kLookalikes.at(plain);
      continue;
    }
    const std::string_view next = token.substr(i, kSignBytes);
    if (next == kLiteral || std::ranges::count(kLookalikes, next) > 0) text += kLiteral;
    text += token[i];
  }
  return text;
}

bool may_be_escaped(std::string_view text) {
  return text.find('\xE2') != std::string_view::npos || text.find('\xEA') != std::string_view::npos;
}

std::string unescape_token(std::string_view text) {
  if (!may_be_escaped(text)) return std::string(text);
  std::string token;
  while (!text.empty()) {
    const bool is_literal = text.starts_with(kLiteral) && text.size() > kSignBytes;
    if (is_literal) text.remove_prefix(kSignBytes);
    const auto* sign = std::ranges::find(kLookalikes, text.substr(0, kSignBytes));
    const bool stands_for = !is_literal && sign != kLookalikes.end();
    token += stands_for ? kPlain[static_cast<std::size_t>(sign - kLookalikes.begin())] : text.front();
    text.remove_prefix(stands_for ? kSignBytes : 1);
  }
  return token;
}

void check_token(std::string_view token, const SourceLine& place) {
  if (token.size() > kMaxTokenBytes) {
    throw InputError(place, fmt::format("token {} is longer than {} bytes", quote(token), kMaxTokenBytes));
  }
  if (token.empty()) throw InputError(place, "a token is empty");
  if (!is_valid_utf8(token)) throw InputError(place, "a token is not UTF-8. Name the encoding with ‹encoding›");
}

bool check_weight(double weight, std::string_view token, const SourceLine& place) {
  if (weight < 0) throw InputError(place, quote(token) + " has a negative weight");
  if (!(weight <= kMaxTokenWeight)) throw InputError(place, quote(token) + " weighs more than the limit of 1e12");
  return weight >= std::numeric_limits<float>::min();
}

void add_shown_token(Record& record, std::string_view modality, std::string_view token, double weight) {
  if (!check_weight(weight, token, record.place)) return;
  if (record.text.size() > kMaxItemBytes) throw InputError(record.place, "the document is over the limit of 256 MB");
  const std::string_view current =
      record.tokens.empty() ? kDefaultModality : std::string_view(record.modalities[record.tokens.back().modality]);
  if (!record.text.empty()) record.text += ' ';
  if (modality != current) record.text.append("|").append(modality).append(" ");
  record.tokens.push_back({std::string(token), record.modality_index(modality), static_cast<float>(weight),
                           static_cast<std::uint32_t>(record.text.size()), static_cast<std::uint32_t>(token.size())});
  record.text += token;
  if (weight != 1) record.text += fmt::format(":{}", static_cast<float>(weight));
}

bool has_weight(std::string_view field) {
  const std::size_t colon = field.find(':');
  return colon != std::string_view::npos && parse_number(field.substr(colon + 1));
}

}  // namespace topicsmith
