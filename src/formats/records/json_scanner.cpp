#include "topicsmith/formats/records/json_scanner.h"

#include <simdjson.h>

#include <algorithm>
#include <charconv>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

constexpr std::string_view kAfterScalar = " ,:[]{}\"\t\r\n";

/// Finds where a string, object or array ends.
class ValueEnd {
 public:
  std::size_t operator()(std::string_view piece) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const char c = piece[i];
      if (in_string_) {
        in_string_ = escaped_ || c != '"';
        escaped_ = !escaped_ && c == '\\';
      } else {
        in_string_ = c == '"';
        depth_ += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
      }
      if (!in_string_ && (depth_ <= 0 || is_too_deep())) return i + 1;
    }
    return std::string_view::npos;
  }

  [[nodiscard]] bool is_too_deep() const { return depth_ > kMaxJsonDepth; }

 private:
  int depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

/// Of the escape \uXXXX at the start: 1 for the first half of a surrogate pair, 2 for the second, and otherwise 0.
int surrogate_half(std::string_view text) {
  unsigned unit = 0;
  if (text.size() >= 6 && text.starts_with("\\u")) std::from_chars(&text[2], &text[2] + 4, unit, 16);
  return unit >= 0xD800 && unit < 0xE000 ? 1 + static_cast<int>(unit >= 0xDC00) : 0;
}

void add_mended_string(std::string_view text, std::string& json) {
  while (!text.empty()) {
    std::size_t size = text[0] == '\\' ? 2 : text.find('\\');
    const int half = surrogate_half(text);
    if (half != 0) size = half == 1 && surrogate_half(text.substr(6)) == 2 ? 12 : 6;
    json += half != 0 && size == 6 ? "\uFFFD" : text.substr(0, size);
    text.remove_prefix(std::min(size, text.size()));
  }
}

bool is_too_large(std::string_view number) {
  const auto overflows = [&](auto value) {
    const auto [end, error] = std::from_chars(number.begin(), number.end(), value);
    return end == number.end() && error == std::errc::result_out_of_range;
  };
  return overflows(0.0) || (number.starts_with('-') ? overflows(std::int64_t{}) : overflows(std::uint64_t{}));
}

}  // namespace

std::size_t script_prefix(std::string_view text) {
  const auto is_of_name = [](char c) {
    return is_ascii_alnum(c) || c == '_' || c == '$' || c == '.' || kWhitespace.find(c) != std::string_view::npos;
  };
  text = text.substr(0, 300);
  const auto sign = static_cast<std::size_t>(std::ranges::find_if_not(text, is_of_name) - text.begin());
  if (sign == text.size() || (text[sign] != '=' && text[sign] != '(')) return 0;
  const std::vector<std::string_view> words = split(text.substr(0, sign));
  if (words.empty() || (words.size() > 1 && !is_one_of(words[0], "var let const export"))) return 0;
  const std::size_t bracket = text.find_first_not_of(kWhitespace, sign + 1);
  if (bracket == std::string_view::npos || (text[bracket] != '[' && text[bracket] != '{')) return 0;
  return trim(text.substr(bracket + 1)).find_first_of("{\"]") == 0 ? bracket : 0;
}

JsonScanner::JsonScanner(LineReader& text) : text_(text) {
  const std::size_t prefix = script_prefix(text.head());
  if (prefix == 0) return;
  text_.next_item([&](std::string_view /*piece*/) { return prefix; });
  between_ = " \t\r\n\v\f,:;)";
}

char JsonScanner::peek() {
  char next = 0;
  text_.next_item([&](std::string_view piece) {
    const std::size_t at = piece.find_first_not_of(between_);
    if (at != std::string_view::npos) next = piece[at];
    return at;
  });
  return next;
}

void JsonScanner::step() {
  text_.next_item([](std::string_view /*piece*/) { return std::size_t{1}; });
}

std::string_view JsonScanner::take_value() {
  const char first = peek();
  const bool is_scalar = first != '"' && kAfterScalar.find(first) == std::string_view::npos;
  ValueEnd end;
  const auto value = text_.next_item(
      [&](std::string_view piece) { return is_scalar ? piece.find_first_of(kAfterScalar) : end(piece); });
  if (end.is_too_deep()) throw InputError(place(), kJsonTooDeep);
  bytes_taken_ += value.value_or("").size();
  return value.value_or("");
}

std::string JsonScanner::take_key() {
  if (peek() != '"') throw InputError(place(), "invalid JSON: check the commas, colons and double quotation marks");
  return json_text(take_value());
}

std::string json_text(std::string_view json) {
  if (json.size() < 2 || !json.starts_with('"')) return "";
  if (json.find('\\') == std::string_view::npos && json.ends_with('"'))
    return std::string(json.substr(1, json.size() - 2));
  simdjson::dom::parser parser;
  std::string_view text;
  return parser.parse(mend_json(json)).get(text) == simdjson::SUCCESS ? std::string(text) : "";
}

std::string mend_json(std::string_view json) {
  std::string mended;
  while (!json.empty()) {
    const bool is_string = json.starts_with('"');
    const std::string_view piece =
        json.substr(0, is_string ? ValueEnd()(json) : std::max<std::size_t>(json.find_first_of(kAfterScalar), 1));
    if (is_string) {
      add_mended_string(piece, mended);
    } else if (is_too_large(piece)) {
      mended.append(1, '"').append(piece).append(1, '"');
    } else {
      mended += piece == "NaN" || piece == "Infinity" || piece == "-Infinity" ? "null" : piece;
    }
    json.remove_prefix(piece.size());
  }
  return mended;
}

}  // namespace topicsmith
