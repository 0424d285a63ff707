#include "topicsmith/text/english_variants.h"

#include <array>
#include <cstdint>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

/// A bit for each letter that the word has, which rules out nearly every rule at once.
constexpr std::uint32_t letters_of(std::string_view word) {
  std::uint32_t letters = 0;
  for (const char c : word) letters |= c >= 'a' && c <= 'z' ? 1U << (c - 'a') : 0;
  return letters;
}

struct VariantRule {
  std::string_view british;
  std::string_view american;
  std::size_t letters_before = 0;  // at least, or four would be for
  std::string_view endings;        // that may follow, with - for none; any if it is empty
  std::uint32_t shared_letters = letters_of(british) & letters_of(american);
};

constexpr auto kVariantRules = std::to_array<VariantRule>({
    {"is", "iz", 3, "e es ed ing er ers ation ations ational able ability"},
    {"ys", "yz", 3, "e es ed ing er ers"},
    {"our", "or", 3, "- s ed ing al ally able ably ite ites ful less hood hoods er ers"},
    {"ell", "el", 2, "ed ing er ers or ors"},
    {"all", "al", 2, "ed ing"},
    {"ogue", "og", 3, "- s"},
    {"aemi", "emi", 1, "a as c"},
    {"gement", "gment", 3, "- s"},
    {"programme", "program", 0, "- s"},
    {"fulfil", "fulfill", 0, "- s ment"},
    {"enrol", "enroll", 0, "- s ment ments"},
    {"practis", "practic", 0, "e es ed ing"},
    {"tyre", "tire", 0, "- s"},
    {"centre", "center", 0, "- s"},
    {"centred", "centered"},
    {"metre", "meter"},
    {"litre", "liter", 0, "- s"},
    {"titre", "titer"},
    {"fibre", "fiber"},
    {"theatre", "theater"},
    {"calibre", "caliber"},
    {"manoeuvre", "maneuver"},
    {"defence", "defense"},
    {"offence", "offense"},
    {"licence", "license"},
    {"haem", "hem"},
    {"paed", "ped"},
    {"aesth", "esth"},
    {"aetiol", "etiol"},
    {"gynaec", "gynec"},
    {"archaeo", "archeo"},
    {"palaeo", "paleo"},
    {"faec", "fec"},
    {"oestr", "estr"},
    {"oesoph", "esoph"},
    {"oedem", "edem"},
    {"foet", "fet"},
    {"rhoea", "rhea"},
    {"coeliac", "celiac"},
    {"sulph", "sulf"},
    {"odour", "odor"},
    {"grey", "gray"},
    {"ageing", "aging"},
    {"mould", "mold"},
    {"plough", "plow"},
    {"sceptic", "skeptic"},
    {"artefact", "artifact"},
    {"aluminium", "aluminum"},
    {"jewellery", "jewelry"},
    {"aeroplane", "airplane"},
});

}  // namespace

std::vector<EnglishVariant> english_variants(std::string_view word) {
  std::vector<EnglishVariant> variants;
  const std::uint32_t lacking = ~letters_of(word);
  for (const VariantRule& rule : kVariantRules) {
    if ((rule.shared_letters & lacking) != 0) continue;
    for (const auto& [from, to] : {std::pair(rule.british, rule.american), std::pair(rule.american, rule.british)}) {
      const std::size_t at = word.rfind(from);
      if (at == std::string_view::npos || at < rule.letters_before) continue;
      const std::string_view ending = word.substr(at + from.size());
      if (!rule.endings.empty() && !is_one_of(ending.empty() ? "-" : ending, rule.endings)) continue;
      variants.push_back({std::string(word.substr(0, at)).append(to).append(ending), at + to.size()});
    }
  }
  return variants;
}

}  // namespace topicsmith
