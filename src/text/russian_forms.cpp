#include "topicsmith/text/russian_forms.h"

#include <algorithm>
#include <map>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/russian_dictionary.h"

namespace topicsmith {
namespace {

std::string with_plain_e(std::string_view form) {
  std::string plain(form);
  for (std::size_t at = 0; (at = plain.find("ё", at)) != std::string::npos;) plain.replace(at, 2, "е");
  return plain;
}

bool ends_in(std::string_view word, std::string_view endings) {
  for (std::size_t begin = 0, end = 0; end < endings.size(); begin = end + 1) {
    end = std::min(endings.find(' ', begin), endings.size());
    if (word.size() > end - begin && word.ends_with(endings.substr(begin, end - begin))) return true;
  }
  return false;
}

bool is_adjective_lemma(std::string_view lemma) { return lemma.size() > 8 && ends_in(lemma, "ый ий ой"); }

/// Empty if no word has half of the uses.
std::string_view usual_lemma(std::string_view stem, std::span<const FormUses> forms, std::uint64_t all_uses) {
  std::map<std::string_view, std::uint64_t> scores;  // twice the uses; a word that is itself used wins a tie
  std::uint64_t unread = all_uses;
  for (const auto& [form, uses] : forms) {
    const std::string plain = with_plain_e(form);
    for (const std::string_view lemma : russian_lemmas(plain)) scores[lemma] += 2 * uses + (lemma == plain ? 1 : 0);
    if (unread -= uses; scores.size() == 1 && 2 * unread < all_uses && scores.begin()->second > all_uses) break;
  }
  std::erase_if(scores,
                [&](const auto& entry) { return entry.second < all_uses || russian_stem(entry.first) != stem; });
  return scores.empty() ? ""
                        : std::ranges::max_element(scores, {}, [](const auto& entry) { return entry.second; })->first;
}

enum class Gender : std::uint8_t { kMasculine, kFeminine, kNeuter, kPlural };

/// By the adjective's ending where that tells, and else by the noun's.
std::optional<Gender> gender_of(std::string_view adjective, std::string_view noun) {
  if (ends_in(noun, "ы и")) return ends_in(adjective, "х ми ым им") ? std::optional(Gender::kPlural) : std::nullopt;
  if (ends_in(adjective, "ой ей ую юю"))
    return ends_in(noun, "а я ь") ? std::optional(Gender::kFeminine) : std::nullopt;
  if (ends_in(noun, "о е мя")) return Gender::kNeuter;
  if (ends_in(adjective, "ого его ому ему ом ем") || !ends_in(noun, "а я ь")) return Gender::kMasculine;
  return ends_in(noun, "ь") ? std::nullopt : std::optional(Gender::kFeminine);
}

std::string agreeing(std::string_view lemma, Gender gender) {
  if (gender == Gender::kMasculine) return std::string(lemma);
  const std::string root(lemma.substr(0, lemma.size() - 4));
  const bool is_soft = lemma.ends_with("ний");
  const bool hisses = ends_in(root, "ж ч ш щ");
  if (gender == Gender::kFeminine) return root + (is_soft ? "яя" : "ая");
  if (gender == Gender::kNeuter) return root + (is_soft || (hisses && lemma.ends_with("ий")) ? "ее" : "ое");
  return root + (is_soft || hisses || ends_in(root, "г к х") ? "ие" : "ые");
}

}  // namespace

bool is_nominative_adjective(std::string_view word) {
  return word.size() > 6 && ends_in(word, "ый ий ая яя ое ее ые ие");
}

std::string russian_dictionary_form(std::string_view stem, std::span<const FormUses> forms) {
  std::uint64_t all_uses = 0;
  for (const FormUses& spelling : forms) all_uses += spelling.uses;
  const auto commonest = [&](const auto& suits) { return std::ranges::find_if(forms, suits, &FormUses::form); };
  const auto is_common = [&](auto found, std::uint64_t one_in) {
    return found != forms.end() && found->uses * one_in >= all_uses;
  };
  const std::string_view lemma = usual_lemma(stem, forms, all_uses);
  if (lemma.empty() && forms.size() == 1) return std::string(forms[0].form);
  if (lemma.empty()) {  // mostly a name
    for (const std::string_view ending : {"", "ий", "а", "ия"}) {
      const auto found =
          commonest([&](std::string_view form) { return with_plain_e(form) == std::string(stem).append(ending); });
      if (is_common(found, 10)) return std::string(found->form);
    }
    return std::string(forms[0].form);
  }
  const auto written = commonest([&](std::string_view form) { return with_plain_e(form) == lemma; });
  // An adjective that is hardly ever masculine serves as a noun: сборная, данные.
  if (all_uses >= 20 && !is_common(written, 50) && is_adjective_lemma(lemma)) {
    if (const auto found = commonest(is_nominative_adjective); is_common(found, 10)) return std::string(found->form);
  }
  // So does a noun with no singular in use, which the dictionary may take for another: люди.
  std::uint64_t plural_uses = 0;
  for (const auto& [form, uses] : forms) plural_uses += ends_in(form, "ов ев ах ях ам ям ами ями") ? uses : 0;
  const std::uint64_t singular_from = 4 * plural_uses >= all_uses ? 10 : 200;
  if (all_uses >= 50 && !is_common(written, singular_from) && !is_adjective_lemma(lemma) &&
      !ends_in(lemma, "ть ться ти чь")) {
    if (const auto found =
            commonest([](std::string_view form) { return ends_in(form, "ы и") && !ends_in(form, "ми"); });
        is_common(found, 10))
      return std::string(found->form);
  }
  return std::string(written != forms.end() ? written->form : lemma);
}

std::string nominative_phrase(const std::string& phrase) {
  const std::string plain = with_plain_e(phrase);
  const std::vector<std::string_view> words = split(plain, " ");
  if (words.size() < 2 || is_nominative_adjective(words[0])) return phrase;
  const std::vector<std::string_view> nouns = russian_lemmas(words.back());
  if (nouns.size() != 1 || is_adjective_lemma(nouns[0]) || ends_in(nouns[0], "ать ять еть ить уть ться")) return phrase;
  const std::optional<Gender> gender = gender_of(words[0], nouns[0]);
  std::string nominative;
  for (const std::string_view word : std::span(words).first(words.size() - 1)) {
    const std::vector<std::string_view> lemmas = russian_lemmas(word);
    if (!gender || lemmas.empty() || !std::ranges::all_of(lemmas, is_adjective_lemma) ||
        !ends_in(word, "го му ой ей ую юю м х ми"))
      return phrase;
    nominative += agreeing(lemmas[0], *gender) + " ";
  }
  return nominative.append(nouns[0]);
}

}  // namespace topicsmith
