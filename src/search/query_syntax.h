#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topicsmith {

/// A typed query, or a part of one.
struct Clause {
  enum class Kind : std::uint8_t {
    kWord,    // all between two spaces, such as IL-17 or translat*
    kPhrase,  // in quotation marks
    kAnyOf,   // parts with OR between them
    kGroup,   // parts in brackets, or the whole query
  };
  enum class Role : std::uint8_t { kOptional, kRequired, kExcluded };

  Kind kind = Kind::kGroup;
  Role role = Role::kOptional;
  std::string text;
  std::vector<Clause> parts;

  [[nodiscard]] bool is_prefix() const { return kind == Kind::kWord && text.ends_with('*'); }

  /// Visits the words and phrases that a hit should have, in their order.
  template <class Self>
  static void for_each_wanted(Self& clause, const auto& visit, bool is_wanted = true) {
    is_wanted = is_wanted != (clause.role == Role::kExcluded);
    if (is_wanted && !clause.text.empty()) visit(clause);
    for (Self& part : clause.parts) for_each_wanted(part, visit, is_wanted);
  }
};

/// Reads "a phrase", -word or NOT word, +word, AND, OR, word* and brackets. A phrase and an OR are required unless they
/// are excluded. Whatever makes no sense as syntax is text, so nothing is an error.
/// Nothing for a pasted text, which has several lines or more than 32 words outside quotation marks.
std::optional<Clause> parse_query(std::string_view text);

/// Its wanted words and phrases, as prose.
std::string wanted_text(const Clause& query);

/// With the syntax of a query, and with OR and AND for what is implied.
std::string shown_clause(const Clause& clause);

/// A sentence on what it requires and excludes; empty if it has only plain words.
std::string describe_query(const Clause& query);

}  // namespace topicsmith
