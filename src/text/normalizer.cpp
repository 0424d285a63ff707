#include "topicsmith/text/normalizer.h"

#include <libstemmer.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <new>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/icu_status.h"
#include "topicsmith/text/language.h"

namespace topicsmith {
namespace {

using icu::UnicodeString;

constexpr std::int32_t kMaxWordLength = 64;  // longer strings are encoded data
constexpr char16_t kStressMark = u'\u0301';

UnicodeString from_utf8(std::string_view text) {
  return UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string to_utf8(const UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

UnicodeString apply(const icu::Normalizer2* (*instance)(UErrorCode&), const UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = instance(status);
  check_icu(status);
  UnicodeString result = normalizer->normalize(text, status);
  check_icu(status);
  return result;
}

/// Of the first letter; USCRIPT_INVALID_CODE if there is none.
UScriptCode script_of(const UnicodeString& word) {
  for (std::int32_t i = 0; i < word.length(); i = word.moveIndex32(i, 1)) {
    UErrorCode status = U_ZERO_ERROR;
    if (u_isalpha(word.char32At(i)) != 0) return uscript_getScript(word.char32At(i), &status);
  }
  return USCRIPT_INVALID_CODE;
}

/// The spelling that is shown: lower case, composed, with plain apostrophes and no invisible characters.
UnicodeString written_form(UnicodeString word, const icu::Locale& locale) {
  for (std::int32_t i = word.length() - 1; i >= 0; --i) {
    const char16_t unit = word[i];
    if (unit == u'’') word.setCharAt(i, u'\'');
    // The zero-width non-joiner is part of Persian spelling.
    if (unit > 0x7F && unit != u'\u200C' && u_hasBinaryProperty(unit, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) {
      word.remove(i, 1);
    }
  }
  return apply(icu::Normalizer2::getNFKCInstance, word).toLower(locale);
}

/// The spelling that is compared. Russian print may or may not show ё and stress.
std::string folded(const UnicodeString& form, UScriptCode script) {
  UnicodeString word = apply(icu::Normalizer2::getNFKCCasefoldInstance, form);
  if (script == USCRIPT_CYRILLIC) {
    word.findAndReplace(UnicodeString(u'ё'), UnicodeString(u'е')).findAndReplace(UnicodeString(kStressMark), {});
  }
  return to_utf8(word);
}

class LanguageRules {
 public:
  explicit LanguageRules(const Language& language)
      : script(static_cast<UScriptCode>(u_getPropertyValueEnum(UCHAR_SCRIPT, std::string(language.script).c_str()))),
        locale(std::string(language.code).c_str()),
        elides_articles(language.elides_articles),
        stemmer_(sb_stemmer_new(std::string(language.name).c_str(), "UTF_8"), sb_stemmer_delete) {
    for (const std::string_view word : split(embedded_stop_words(language.stop_list))) {
      stop_words_.insert(folded(written_form(from_utf8(word), locale), script));
    }
  }

  [[nodiscard]] bool is_stop_word(const std::string& word) const { return stop_words_.contains(word); }

  std::string stem(std::string word) {
    if (!stemmer_) return word;
    const sb_symbol* stem =
        sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
    if (stem == nullptr) throw std::bad_alloc();
    const auto length = static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()));
    return length == 0 ? word : std::string(reinterpret_cast<const char*>(stem), length);
  }

  UScriptCode script;
  icu::Locale locale;
  bool elides_articles;

 private:
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;  // null where Snowball lacks the language
  std::unordered_set<std::string> stop_words_;
};

/// l'eau → eau, dell'arte → arte; aujourd'hui and O'Brien stay.
void drop_elided_article(UnicodeString& form) {
  constexpr std::string_view kElided =
      " c d j l m n s t v qu un all dall dell nell sull quell quest jusqu lorsqu puisqu quoiqu ";
  const std::int32_t apostrophe = form.indexOf(u'\'');
  if (apostrophe > 0 &&
      kElided.find(" " + to_utf8(form.tempSubString(0, apostrophe)) + " ") != std::string_view::npos) {
    form.remove(0, apostrophe + 1);
  }
}

}  // namespace

struct Normalizer::Rules {
  struct Word {
    std::string folded;
    std::string form;
    LanguageRules* language;  // null for a script that no language claims

    /// Spaces divide the words of a phrase's key, so a word's own has none.
    [[nodiscard]] std::string lemma_key() const {
      std::string key = folded;
      std::ranges::replace(key, ' ', '_');
      return key;
    }
    [[nodiscard]] std::string stem() const { return language != nullptr ? language->stem(folded) : folded; }
  };

  std::optional<Word> read(std::string_view text) {
    const UnicodeString written = from_utf8(text);
    const UScriptCode script = script_of(written);
    if (script == USCRIPT_INVALID_CODE || written.length() > kMaxWordLength) return std::nullopt;
    const auto found = std::ranges::find(languages, script, &LanguageRules::script);
    LanguageRules* language = found == languages.end() ? nullptr : &*found;

    UnicodeString form = written_form(written, language != nullptr ? language->locale : icu::Locale::getRoot());
    if (language != nullptr && language->elides_articles) drop_elided_article(form);
    if (form.countChar32() < 2 && script != USCRIPT_HAN && script != USCRIPT_HANGUL) return std::nullopt;
    Word word{folded(form, script), to_utf8(form), language};
    if (word.folded.empty()) return std::nullopt;
    return word;
  }

  [[nodiscard]] bool is_stop_word(const Word& word) const {
    return stop_words && word.language != nullptr && word.language->is_stop_word(word.folded);
  }

  bool stop_words;
  std::shared_ptr<const Lexicon> lexicon;
  std::vector<LanguageRules> languages;  // the first with a word's script applies
};

Normalizer::Normalizer(std::string_view language, bool stop_words, std::shared_ptr<const Lexicon> lexicon)
    : rules_(std::make_unique<Rules>(Rules{stop_words, std::move(lexicon)})) {
  if (language == "none") return;
  if (language != "auto") rules_->languages.emplace_back(find_language(language));
  for (const char* code : {"en", "ru"}) rules_->languages.emplace_back(find_language(code));
}

Normalizer::Normalizer(Normalizer&&) noexcept = default;
Normalizer& Normalizer::operator=(Normalizer&&) noexcept = default;
Normalizer::~Normalizer() = default;

std::optional<Term> Normalizer::normalize(std::string_view word) {
  const auto read = rules_->read(word);
  if (!read || rules_->is_stop_word(*read)) return std::nullopt;
  Term term{read->stem(), read->form};
  const Lexicon* lexicon = rules_->lexicon.get();
  if (lexicon == nullptr) return term;

  auto written_lemma = lexicon->find(Lexicon::Kind::kForm, read->folded);
  if (!written_lemma) written_lemma = lexicon->find(Lexicon::Kind::kStem, term.key);
  if (written_lemma) {
    const auto lemma = rules_->read(*written_lemma);
    if (!lemma || rules_->is_stop_word(*lemma)) return std::nullopt;
    term = {lemma->lemma_key(), lemma->form};
  }
  if (lexicon->find(Lexicon::Kind::kStop, term.key)) return std::nullopt;
  return term;
}

std::vector<Lexicon::Entry> Normalizer::lexicon_entries(std::span<const std::pair<std::string, std::string>> lemmas,
                                                        std::span<const std::string> stop_words) {
  using enum Lexicon::Kind;
  std::vector<Lexicon::Entry> entries;
  std::vector<Lexicon::Entry> of_lemmas;  // these give way to what the table says outright
  std::unordered_set<std::string_view> seen;
  for (const auto& [spelling, written_lemma] : lemmas) {
    if (const auto form = rules_->read(spelling)) entries.push_back({kForm, form->folded, written_lemma});
    const auto lemma = seen.insert(written_lemma).second ? rules_->read(written_lemma) : std::nullopt;
    if (!lemma) continue;
    of_lemmas.push_back({kForm, lemma->folded, written_lemma});
    of_lemmas.push_back({kStem, lemma->stem(), written_lemma});
  }
  std::ranges::move(of_lemmas, std::back_inserter(entries));

  std::unordered_map<std::string, std::string> lemma_of;  // by the stop words' spellings and stems
  std::vector<Rules::Word> stops;
  for (const std::string& text : stop_words) {
    auto word = rules_->read(text);
    if (!word) continue;
    lemma_of['f' + word->folded] = lemma_of['s' + word->stem()] = "";
    stops.push_back(std::move(*word));
  }
  for (const Lexicon::Entry& entry : entries) {
    const auto wanted = lemma_of.find(static_cast<char>(entry.kind) + entry.key);
    if (wanted != lemma_of.end() && wanted->second.empty()) wanted->second = entry.value;
  }
  for (const Rules::Word& word : stops) {
    const std::string& by_form = lemma_of['f' + word.folded];
    const auto lemma = rules_->read(by_form.empty() ? lemma_of['s' + word.stem()] : by_form);
    entries.push_back({kStop, lemma ? lemma->lemma_key() : word.stem()});
  }
  return entries;
}

std::string unicode_lower(std::string_view text) { return to_utf8(from_utf8(text).toLower(icu::Locale::getRoot())); }

std::string fold_case(std::string_view text) {
  return to_utf8(apply(icu::Normalizer2::getNFKCCasefoldInstance, from_utf8(text)));
}

}  // namespace topicsmith
