#include "topicsmith/text/language_guess.h"

#include <algorithm>
#include <array>
#include <cstdio>  // which CLD2's headers need and lack
// This keeps the formatter from moving the above.
#include <cld2/public/compact_lang_det.h>
#include <cld2/public/encodings.h>

#include "topicsmith/base/context.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

struct LanguageGuess {
  std::array<CLD2::Language, 3> best{CLD2::UNKNOWN_LANGUAGE, CLD2::UNKNOWN_LANGUAGE, CLD2::UNKNOWN_LANGUAGE};
  bool is_sure = false;
  int letters = 0;  // bytes
};

/// Of a long text, three pieces, as any one may be a heading or a quotation. It ends in spaces, since CLD2 looks a
/// character past the end.
std::string probe_of(std::string_view text) {
  constexpr std::size_t kPieceBytes = 130;
  if (text.size() <= 4 * kPieceBytes) return std::string(text) + "    ";
  std::string probe;
  for (const std::size_t eighths : {1, 3, 6})
    probe.append(utf8_prefix(text.substr(utf8_prefix(text, text.size() / 8 * eighths).size()), kPieceBytes))
        .append("    ");
  return probe;
}

LanguageGuess guess(std::string_view text, int flags, const char* hint = nullptr) {
  const std::string probe = probe_of(text);
  const CLD2::CLDHints hints{hint, nullptr, CLD2::UNKNOWN_ENCODING, CLD2::UNKNOWN_LANGUAGE};
  LanguageGuess found;
  std::array<int, 3> percents{};
  std::array<double, 3> scores{};
  int valid = 0;
  CLD2::ExtDetectLanguageSummaryCheckUTF8(probe.c_str(), static_cast<int>(probe.size()), /*is_plain_text=*/true, &hints,
                                          flags, found.best.data(), percents.data(), scores.data(), nullptr,
                                          &found.letters, &found.is_sure, &valid);
  return found;
}

const Language* known_as(CLD2::Language guessed) {
  std::string_view code = CLD2::LanguageCode(guessed);
  for (const auto& [its, ours] : {std::pair("zh-Hant", "zh"), {"iw", "he"}, {"nn", "no"}, {"bs", "hr"}, {"ms", "id"}}) {
    if (code == its) code = ours;
  }
  const auto found = std::ranges::find(languages(), code, &Language::code);
  return found == languages().end() ? nullptr : &*found;
}

}  // namespace

const Language* sure_language(std::string_view text) {
  const LanguageGuess found = guess(text, 0);
  return found.is_sure ? known_as(found.best[0]) : nullptr;
}

const Language* likeliest_language(std::string_view text, std::span<const Language* const> choices) {
  std::string hint;
  for (const Language* language : choices) hint.append(language->code).append(",");
  for (const char* hinted : {static_cast<const char*>(nullptr), hint.c_str()}) {
    const Language* best = known_as(guess(text, CLD2::kCLDFlagBestEffort, hinted).best[0]);
    if (std::ranges::count(choices, best) > 0) return best;
  }
  return nullptr;
}

double foreign_share(std::span<const std::string_view> texts) {
  std::size_t worded = 0;
  std::size_t foreign = 0;
  for (const std::string_view text : texts) {
    // A guess would take titles such as "Algorithm 12" for Irish. In another script, any guess is right enough.
    const bool is_latin =
        2 * std::ranges::count_if(text, [](unsigned char byte) { return byte < 0x80; }) > std::ssize(text);
    const LanguageGuess found = guess(text, is_latin ? 0 : CLD2::kCLDFlagBestEffort);
    if (found.letters > 0) ++worded;
    if (found.best[0] != CLD2::ENGLISH && found.best[0] != CLD2::UNKNOWN_LANGUAGE && (found.is_sure || !is_latin))
      ++foreign;
  }
  return ratio(foreign, worded);
}

}  // namespace topicsmith
