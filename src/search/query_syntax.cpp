#include "topicsmith/search/query_syntax.h"

#include <algorithm>
#include <array>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

using ClauseKind = Clause::Kind;
using ClauseRole = Clause::Role;

constexpr std::size_t kMostTypedWords = 32;
constexpr std::size_t kMostTypedBytes = 4000;
constexpr int kDeepestGroup = 8;

// A word processor or a phone puts its own signs in place of the typed ones.
constexpr auto kSpaces = std::to_array<std::string_view>({" ", "\t", "\u00A0", "\u3000"});
constexpr auto kQuotes = std::to_array<std::string_view>({"\"", "“", "”", "„", "«", "»", "「", "」"});
constexpr auto kMinuses = std::to_array<std::string_view>({"-", "−", "–", "－"});
constexpr auto kPluses = std::to_array<std::string_view>({"+", "＋"});
constexpr auto kOpeners = std::to_array<std::string_view>({"(", "（"});
constexpr auto kClosers = std::to_array<std::string_view>({")", "）"});
// Russian and Japanese put any name between these, and inflect it.
constexpr auto kNameQuotes = std::to_array<std::string_view>({"«", "「"});

/// The bytes of the sign that the text starts with, or 0.
std::size_t leading(std::string_view text, std::span<const std::string_view> signs) {
  const auto sign = std::ranges::find_if(signs, [&](std::string_view own) { return text.starts_with(own); });
  return sign == signs.end() ? 0 : sign->size();
}

/// If the text starts with a quotation mark that is closed, what is within and what follows.
std::optional<std::pair<std::string_view, std::string_view>> quoted(std::string_view text) {
  const std::size_t begin = leading(text, kQuotes);
  for (std::size_t end = begin; begin > 0 && end < text.size(); ++end) {
    if (const std::size_t mark = leading(text.substr(end), kQuotes); mark > 0)
      return std::pair(text.substr(begin, end - begin), text.substr(end + mark));
  }
  return std::nullopt;
}

class QueryParser {
 public:
  explicit QueryParser(std::string_view text)
      : rest_(text), is_headline_(split(text).size() > 4 && unicode_upper(text) == text) {}

  [[nodiscard]] std::size_t words() const { return words_; }

  Clause group() {
    Clause group;
    std::string_view joint;  // AND or OR, if one came last
    while (skip_spaces() && (depth_ == 0 || !take_any(kClosers))) {
      if (const std::string_view word = next_word();
          !group.parts.empty() && is_one_of(word, "AND OR ИЛИ") && has_more_after(word)) {
        take(joint = word);
      } else if (std::optional<Clause> clause = signed_clause()) {
        append(std::move(*clause), std::exchange(joint, {}), group.parts);
      }
    }
    return group;
  }

 private:
  /// OR binds closer than AND, and joins nothing that is excluded.
  static void append(Clause clause, std::string_view joint, std::vector<Clause>& parts) {
    const auto require = [](Clause& own) { own.role = std::max(own.role, ClauseRole::kRequired); };
    if (joint == "AND") {
      require(parts.back());
      require(clause);
    }
    if (joint.empty() || joint == "AND" || clause.role == ClauseRole::kExcluded ||
        parts.back().role == ClauseRole::kExcluded) {
      parts.push_back(std::move(clause));
      return;
    }
    if (parts.back().kind != ClauseKind::kAnyOf)
      parts.back() = {ClauseKind::kAnyOf, ClauseRole::kRequired, "", {parts.back()}};
    parts.back().parts.push_back(std::move(clause));
    for (Clause& part : parts.back().parts) part.role = ClauseRole::kOptional;
  }

  std::optional<Clause> signed_clause() {
    const ClauseRole role = take_sign();
    std::optional<Clause> clause = bare_clause();
    if (clause) clause->role = std::max(clause->role, role);
    return clause;
  }

  /// A sign counts only right before a word, so a dash, --flag, -> and -80 are text.
  ClauseRole take_sign() {
    if (const std::string_view word = next_word(); word == "NOT" && !is_headline_ && has_more_after(word)) {
      take(word);
      skip_spaces();
      return ClauseRole::kExcluded;
    }
    const std::size_t minus = leading(rest_, kMinuses);
    const std::string_view after = rest_.substr(minus + leading(rest_, kPluses));
    if (after == rest_ || after.find_first_of("-+>=/0123456789") == 0 || after.empty() || leading(after, kSpaces) > 0)
      return ClauseRole::kOptional;
    rest_ = after;
    return minus > 0 ? ClauseRole::kExcluded : ClauseRole::kRequired;
  }

  /// Nothing if it has no word.
  std::optional<Clause> bare_clause() {
    if (const auto phrase = quoted(rest_)) {
      const ClauseRole role = leading(rest_, kNameQuotes) > 0 ? ClauseRole::kOptional : ClauseRole::kRequired;
      rest_ = phrase->second;
      ++words_;
      if (text_words(phrase->first).empty()) return std::nullopt;
      return Clause{ClauseKind::kPhrase, role, std::string(trim(phrase->first))};
    }
    if (depth_ < kDeepestGroup && take_any(kOpeners)) {
      ++depth_;
      Clause inner = group();
      --depth_;
      if (inner.parts.empty()) return std::nullopt;
      if (inner.parts.size() == 1 && inner.parts[0].role != ClauseRole::kExcluded) return std::move(inner.parts[0]);
      if (std::ranges::any_of(inner.parts, [](const Clause& part) { return part.role != ClauseRole::kOptional; }))
        inner.role = ClauseRole::kRequired;
      return inner;
    }
    const std::string_view word = next_word();
    take(word);
    const std::size_t count = text_words(word).size();
    words_ += count;
    if (count == 0) return std::nullopt;
    const std::string_view bare = word.substr(0, word.find_last_not_of(",;.?!") + 1);
    return Clause{ClauseKind::kWord, ClauseRole::kOptional, std::string(bare.ends_with('*') ? bare : word)};
  }

  /// Up to a space, a phrase, or the bracket that closes a group. The mark of 5" opens no phrase.
  [[nodiscard]] std::string_view next_word() const {
    std::size_t end = 0;
    for (int open = 0; end < rest_.size() && leading(rest_.substr(end), kSpaces) == 0; ++end) {
      if (end > 0 && rest_.substr(end).starts_with(kOpeners[1])) break;  // Chinese has no space before it
      if (rest_[end] == '(') ++open;
      if (leading(rest_.substr(end), kClosers) > 0 && --open < 0 && depth_ > 0) break;
      if (end > 0 && !is_digit(rest_[end - 1]) && quoted(rest_.substr(end))) break;
    }
    return rest_.substr(0, end);
  }

  [[nodiscard]] bool has_more_after(std::string_view word) const {
    return !text_words(rest_.substr(word.size())).empty();
  }

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  bool take_any(std::span<const std::string_view> signs) {
    const std::size_t sign = leading(rest_, signs);
    rest_.remove_prefix(sign);
    return sign > 0;
  }

  /// Whether anything is left.
  bool skip_spaces() {
    while (take_any(kSpaces)) continue;
    return !rest_.empty();
  }

  std::string_view rest_;
  bool is_headline_;  // a sentence in capitals
  int depth_ = 0;
  std::size_t words_ = 0;
};

std::vector<std::string> shown_parts(const Clause& group, ClauseRole role) {
  std::vector<std::string> shown;
  for (const Clause& part : group.parts) {
    if (part.role == role) shown.push_back(shown_clause(part));
  }
  return shown;
}

}  // namespace

std::optional<Clause> parse_query(std::string_view text) {
  text = trim(text);
  if (text.size() > kMostTypedBytes || text.find_first_of("\r\n") != std::string_view::npos) return std::nullopt;
  QueryParser parser(text);
  Clause query = parser.group();
  if (query.parts.size() == 1 && query.parts[0].kind == ClauseKind::kPhrase)
    query.parts[0].role = std::max(query.parts[0].role, ClauseRole::kRequired);
  return parser.words() > kMostTypedWords ? std::nullopt : std::optional(std::move(query));
}

std::string wanted_text(const Clause& query) {
  std::vector<std::string> words;
  Clause::for_each_wanted(query, [&](const Clause& clause) { words.push_back(clause.text); });
  return join(words, " ");
}

std::string shown_clause(const Clause& clause) {
  if (clause.kind == ClauseKind::kWord) return clause.text;
  if (clause.kind == ClauseKind::kPhrase) return '"' + clause.text + '"';
  std::vector<std::string> terms = shown_parts(clause, ClauseRole::kRequired);
  const std::vector<std::string> optional = shown_parts(clause, ClauseRole::kOptional);
  if (optional.size() == clause.parts.size()) return '(' + join(optional, " OR ") + ')';
  if (terms.empty() && !optional.empty())
    terms.push_back(optional.size() == 1 ? optional[0] : '(' + join(optional, " OR ") + ')');
  for (const std::string& excluded : shown_parts(clause, ClauseRole::kExcluded)) terms.push_back("NOT " + excluded);
  return '(' + join(terms, " AND ") + ')';
}

std::string describe_query(const Clause& query) {
  std::vector<std::string> rules;
  if (const auto required = shown_parts(query, ClauseRole::kRequired); !required.empty())
    rules.push_back("must have " + join(required, " and "));
  if (const auto excluded = shown_parts(query, ClauseRole::kExcluded); !excluded.empty())
    rules.push_back("must not have " + join(excluded, " or "));
  std::vector<std::string> sentences;
  if (!rules.empty()) sentences.push_back("Hits " + join(rules, ", and ") + ".");
  Clause::for_each_wanted(query, [&](const Clause& word) {
    if (word.is_prefix()) sentences.push_back(word.text + " is any word that starts so.");
  });
  return join(sentences, " ");
}

}  // namespace topicsmith
