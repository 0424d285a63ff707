#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "topicsmith/search/query_syntax.h"
#include "topicsmith/search/wording_pattern.h"
#include "topicsmith/text/characters.h"

namespace topicsmith::fuzz {

/// What matching relies on: a word or a phrase is whole characters that would find themselves, and all else has parts.
inline bool is_sound(const Clause& clause) {
  if (clause.kind == Clause::Kind::kWord || clause.kind == Clause::Kind::kPhrase) {
    return clause.parts.empty() && is_valid_utf8(clause.text) &&
           !WordingScan(clause.text, 0).find(wording_pattern(clause.text)).empty();
  }
  const std::size_t least = clause.kind == Clause::Kind::kAnyOf ? 2 : 1;
  return clause.text.empty() && clause.parts.size() >= least && std::ranges::all_of(clause.parts, is_sound);
}

inline std::vector<std::string> query_seeds() {
  return {R"(+a "b c*" -d NOT (e OR f AND -(g h)) transl*, IL-17 U.S. don't 5" --x -80)",
          "фильм «Имя» ИЛИ “ёж”\u00A0–b ＋神经（c OR 「d」）\u3000🇫🇷 👍🏽",
          "(((((((((a NOT b))))))))) OR",
          "THE COUNCIL DOES NOT AGREE",
          "price>=($1 138,41)",
          "share != 45.5%",
          "date<1 марта 2024"};
}

}  // namespace topicsmith::fuzz
