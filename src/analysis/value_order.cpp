#include "topicsmith/analysis/value_order.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <tuple>

#include "topicsmith/base/strings.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {
namespace {

// Bars part the steps, and commas the names of one.
constexpr std::array<std::string_view, 10> kScales{
    "monday,mon,понедельник,пн|tuesday,tue,tues,вторник,вт|wednesday,wed,среда,ср|thursday,thu,thur,thurs,четверг,чт|"
    "friday,fri,пятница,пт|saturday,sat,суббота,сб|sunday,sun,воскресенье,вс",
    "january,jan,январь|february,feb,февраль|march,mar,март|april,apr,апрель|may,май|june,jun,июнь|july,jul,июль|"
    "august,aug,август|september,sep,sept,сентябрь|october,oct,октябрь|november,nov,ноябрь|december,dec,декабрь",
    "spring|summer|autumn,fall|winter",
    "morning|afternoon|evening|night",
    "none|very low,lowest|low,small,short,minor,низкий|medium,mid,middle,moderate,normal,средний|"
    "high,large,long,major,высокий|very high,highest,urgent,critical",
    "very poor,very bad,terrible|poor,bad|fair,average,ok,okay,neutral|good|very good|excellent",
    "very negative|negative,detractor|neutral,mixed,passive|positive,promoter|very positive",
    "strongly disagree,very dissatisfied,very unsatisfied,very unlikely|disagree,dissatisfied,unsatisfied,unlikely|"
    "somewhat disagree,somewhat dissatisfied,somewhat unlikely|"
    "neutral,neither,neither agree nor disagree,neither satisfied nor dissatisfied|"
    "somewhat agree,somewhat satisfied,somewhat likely|agree,satisfied,likely|"
    "strongly agree,very satisfied,very likely",
    "never|rarely,seldom|occasionally|sometimes|often|usually,very often|always",
    "daily|weekly|monthly|quarterly|yearly,annually"};

constexpr std::string_view kBelowWords = "< <= ≤ under below less fewer up younger до менее меньше младше";
constexpr std::string_view kAboveWords = "> >= ≥ + over above more older от более больше старше свыше";
constexpr std::string_view kBandFillers = "than to from between $ € £ ¥ ₽ ₹ usd eur gbp";
constexpr std::string_view kDigitCharacters = "0123456789";

/// Each key's step on the first scale that has over half of them, or one past its last. All 0 if there is none.
std::vector<std::size_t> scale_steps(std::span<const std::string> keys) {
  for (const std::string_view scale : kScales) {
    const std::vector<std::string_view> steps = split(scale, "|");
    std::vector<std::size_t> found;
    for (const std::string& key : keys) {
      const auto names_it = [&](std::string_view step) { return std::ranges::count(split(step, ","), key) > 0; };
      found.push_back(std::ranges::find_if(steps, names_it) - steps.begin());
    }
    if (2 * static_cast<std::size_t>(std::ranges::count(found, steps.size())) < keys.size()) return found;
  }
  return std::vector<std::size_t>(keys.size());
}

/// Of the word that the text starts with; durations are in days.
double unit_size(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 8> kUnits{{{"k thousand тыс", 1e3},
                                                                       {"m million млн", 1e6},
                                                                       {"min mins minute minutes", 1.0 / 1440},
                                                                       {"h hr hrs hour hours", 1.0 / 24},
                                                                       {"week weeks", 7},
                                                                       {"month months", 30},
                                                                       {"yr yrs year years", 365},
                                                                       {"bn billion", 1e9}}};
  const std::vector<std::string_view> words = split(text, " -+.,/");
  for (const auto& [names, size] : kUnits) {
    if (!words.empty() && is_one_of(words.front().substr(0, words.front().find("–")), names)) return size;
  }
  return 1;
}

/// Takes the text's first number off it, with all before that.
std::optional<double> take_band_number(std::string_view& text) {
  const std::size_t begin = text.find_first_of(kDigitCharacters);
  if (begin == std::string_view::npos) return std::nullopt;
  const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789.,", begin));
  const auto number = parse_typed_number(trim(text.substr(begin, end - begin), ".,"));
  text.remove_prefix(end);
  return number ? std::optional(number->value) : std::nullopt;
}

/// What a value is sorted by.
struct BandKey {
  std::string name;  // the words before the number, but for those of a band; all of them if it has no number
  double number = 0;
  double unit = 1;
  int side = 0;  // −1 for what lies below the number, and 1 for above

  explicit BandKey(const std::string& key) {
    std::string_view rest = key;
    const std::optional<double> first = take_band_number(rest);
    if (!first) {
      name = key;
      return;
    }
    const std::string_view before = std::string_view(key).substr(0, key.find_first_of(kDigitCharacters));
    number = before == "-" ? -*first : *first;
    for (const std::string_view word : split(before, " -$([")) {
      if (!take_side(word) && !is_one_of(word, kBandFillers)) name.append(word).append(" ");
    }
    for (const std::string_view word : split(rest)) take_side(word);
    unit = unit_size(rest);
    // In 15-24K both are thousands, and in 500-1K not.
    if (const auto second = take_band_number(rest); second && unit == 1 && *second >= number) unit = unit_size(rest);
  }

  bool take_side(std::string_view word) {
    const bool is_below = is_one_of(word, kBelowWords);
    if (!is_below && !is_one_of(word, kAboveWords)) return false;
    side = is_below ? -1 : 1;
    return true;
  }
};

}  // namespace

std::vector<std::size_t> own_order(std::span<const std::string> labels) {
  std::vector<std::string> keys;
  std::vector<BandKey> bands;
  for (const std::string& label : labels) bands.emplace_back(keys.emplace_back(value_key(label)));
  const std::vector<std::size_t> steps = scale_steps(keys);
  std::vector<std::size_t> order(labels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    const BandKey& band = bands[i];
    return std::tuple(steps[i], std::string_view(band.name), band.number * band.unit, band.side,
                      std::string_view(labels[i]));
  });
  return order;
}

}  // namespace topicsmith
