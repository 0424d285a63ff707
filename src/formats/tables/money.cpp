#include "topicsmith/formats/tables/money.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

constexpr std::string_view kDigitCharacters = "0123456789";

bool is_mark(char c) { return c == '.' || c == ','; }

/// The usual case, quickly: digits with perhaps a minus, and a mark before one or two more.
std::optional<Money> parse_plain(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || text.size() > 15) return std::nullopt;
  std::int64_t digits = 0;
  double scale = negative ? -1 : 1;
  char mark = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t rest = text.size() - 1 - i;
    if (is_digit(text[i])) {
      digits = 10 * digits + (text[i] - '0');
    } else if (is_mark(text[i]) && mark == 0 && (rest == 1 || rest == 2)) {
      mark = text[i];
      scale *= rest == 1 ? 10 : 100;
    } else {
      return std::nullopt;
    }
  }
  return Money{static_cast<double>(digits) / scale, mark};
}

/// Runs of digits, and what stands between them: a mark, or a space for any other separator.
struct DigitGroups {
  std::vector<std::string_view> runs;
  std::string separators;
};

std::optional<DigitGroups> group_digits(std::string_view text) {
  DigitGroups groups;
  while (true) {
    const std::size_t end = std::min(text.find_first_not_of(kDigitCharacters), text.size());
    groups.runs.push_back(text.substr(0, end));
    if (end == text.size()) return groups;
    const std::string_view between = text.substr(end, text.find_first_of(kDigitCharacters, end) - end);
    if (between != " " && !is_one_of(between, ". , ' ’ \u00A0 \u202F \u2009")) return std::nullopt;
    groups.separators += is_mark(between[0]) ? between[0] : ' ';
    text.remove_prefix(end + between.size());
  }
}

/// In threes, or as in India in twos before the last three.
bool are_thousands(std::span<const std::string_view> runs, std::string_view separators) {
  if (separators.empty()) return true;
  const auto inner = runs.subspan(1, runs.size() - 2);
  return separators.find_first_not_of(separators[0]) == std::string_view::npos && !runs[0].empty() &&
         runs[0].size() <= 3 && runs[0][0] != '0' && runs.back().size() == 3 &&
         std::ranges::all_of(
             inner, [&](std::string_view run) { return run.size() == 3 || (run.size() == 2 && separators[0] == ','); });
}

std::optional<Money> parse_digits(std::string_view text) {
  const std::optional<DigitGroups> groups = group_digits(text);
  if (!groups) return std::nullopt;
  const auto& [runs, separators] = *groups;
  const char last = separators.empty() ? ' ' : separators.back();
  const bool is_whole = are_thousands(runs, separators);
  const std::string_view others = std::string_view(separators).substr(0, separators.size() - 1);
  if (!is_whole &&
      (last == ' ' || others.starts_with(last) || !are_thousands(std::span(runs).first(runs.size() - 1), others)))
    return std::nullopt;
  std::string plain = "0";
  for (const std::string_view& run : runs) plain.append(!is_whole && &run == &runs.back() ? "." : "").append(run);
  const std::optional<double> value = parse_number(plain);
  if (!value) return std::nullopt;
  if (!is_whole || last == ' ') return Money{*value, is_whole ? '\0' : last};
  if (separators.size() == 1) return Money{*value, 0, last};
  return Money{*value, last == '.' ? ',' : '.'};
}

std::string_view without_signs(std::string_view text, int& minuses) {
  for (std::size_t size = std::string_view::npos; size != text.size();) {
    size = text.size();
    text = trim(trim_spaces(text), "+()");
    for (const std::string_view sign : {"-", "−", "–", "\u202F"}) {
      if (!text.starts_with(sign) && !text.ends_with(sign)) continue;
      text = text.starts_with(sign) ? text.substr(sign.size()) : text.substr(0, text.size() - sign.size());
      minuses += sign == "\u202F" ? 0 : 1;
    }
  }
  return text;
}

std::string currency_key(std::string_view currency) {
  std::string key = unicode_lower(trim(currency, ". "));
  for (const std::string_view names : {"₽ р руб rub rur", "$ usd us$", "€ eur", "£ gbp"}) {
    if (is_one_of(key, names)) return std::string(names);
  }
  return key;
}

}  // namespace

std::optional<Money> parse_money(std::string_view text) {
  if (const auto plain = parse_plain(text)) return plain;
  if (text.find_first_of("eE") != std::string_view::npos) {  // as spreadsheets write large and small numbers
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    if (const auto number = parse_number(pointed)) return Money{*number};
  }
  std::size_t begin = text.find_first_of(kDigitCharacters);
  if (begin == std::string_view::npos) return std::nullopt;
  const std::size_t end = text.find_last_of(kDigitCharacters) + 1;
  // The dot of "руб.5" ends a word, but that of "$.5" and ".5" starts a number.
  if (begin > 0 && is_mark(text[begin - 1]) &&
      (begin == 1 || std::string_view("$-+( ").find(text[begin - 2]) != std::string_view::npos))
    --begin;
  std::optional<Money> money = parse_digits(text.substr(begin, end - begin));
  if (!money) return std::nullopt;
  int minuses = 0;
  const std::string_view before = without_signs(text.substr(0, begin), minuses);
  std::string_view after = without_signs(text.substr(end), minuses);
  if (const std::string side = ascii_lower(trim(after, ".")); is_one_of(side, "cr dr")) {  // credit and debit
    minuses += side == "cr" ? 1 : 0;
    after = {};
  }
  const bool has_brackets = text.find('(') < begin && text.find(')', end) != std::string_view::npos;
  const bool is_scaled = is_one_of(unicode_lower(trim(after, ".")), "% k m mln bn тыс млн");
  if ((!before.empty() && !after.empty()) || minuses > 1 || is_scaled) return std::nullopt;
  money->currency = before.empty() ? after : before;
  if (minuses > 0 || has_brackets) money->value = -money->value;
  return money;
}

Money MoneyColumn::read(std::string_view text, const SourceLine& place) {
  const std::optional<Money> money = parse_money(text);
  if (!money || std::abs(money->value) > 1e15) throw InputError(place, quote(text) + " is not an amount");
  if (money->decimal != 0 && !proof_) proof_ = {std::string(text), place, money->decimal};
  if (money->doubtful != 0 && !doubt_) doubt_ = {std::string(text), place};
  if (money->decimal != 0 && money->decimal != given_.value_or(proof_->mark)) {
    throw InputError(place, given_ ? quote(text) + " does not have the decimal mark that ‹decimal› names"
                                   : fmt::format("{} has another decimal mark than {} at {}. Write them alike",
                                                 quote(text), quote(proof_->text), proof_->place.describe()));
  }
  return *money;
}

void MoneyColumn::check_currency(std::string_view currency, const SourceLine& place, bool is_own_column) {
  if (currency.empty()) return;
  std::optional<Example>& first = currencies_.at(is_own_column ? 1 : 0);
  if (!first) first = {std::string(currency), place};
  if (first->text == currency || currency_key(first->text) == currency_key(currency)) return;
  throw InputError(
      place,
      fmt::format("this amount is in {}, and that at {} in {}. Convert them to one currency, or leave out ‹amount›{}",
                  quote(currency), first->place.describe(), quote(first->text),
                  is_own_column ? ". If that column is not the amounts' currency, rename it" : ""));
}

std::optional<char> MoneyColumn::settle(std::optional<char> usual) const {
  if (given_ || proof_) return given_ ? *given_ : proof_->mark;
  if (doubt_ && !usual) {
    throw InputError(doubt_->place, quote(doubt_->text) +
                                        " may hold a decimal mark or a thousands separator, and no other amount tells. "
                                        "Add ‹decimal=point› or ‹decimal=comma›");
  }
  return usual;
}

}  // namespace topicsmith
