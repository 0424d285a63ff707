#include "topicsmith/text/normalizer.h"

#include <tsl/robin_set.h>
#include <unicode/locid.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/korean.h"
#include "topicsmith/text/language.h"
#include "topicsmith/text/russian_dictionary.h"
#include "topicsmith/text/spelling.h"
#include "topicsmith/text/stemmer.h"

namespace topicsmith {
namespace {

using namespace spelling;  // NOLINT(google-build-using-namespace)

class LanguageRules {
 public:
  LanguageRules(const Language& language, int edition)
      : script(script_of(language)),
        locale(std::string(language.code).c_str()),
        elides_articles(language.elides_articles),
        special(edition > 1 ? language.code : ""),
        stemmer_(std::string(language.name)) {
    for (const std::string_view list : {language.stop_list, special == language.stop_list ? "" : special}) {
      for (const std::string_view text : split(embedded_stop_words(list))) {
        if (list == special && text.starts_with('-')) {
          stop_words_.erase(folded(from_utf8(text.substr(1)), script));
          continue;
        }
        UnicodeString word = cleaned(from_utf8(text));
        unify_letters(word, special);
        stop_words_.insert(as_stop_word(folded(word.toLower(locale), script)));
      }
    }
    // They come with the English names and titles in any text.
    if (edition > 1 && script == USCRIPT_LATIN) stop_words_.insert({"the", "of", "and", "with"});
    if (special == "ru") stop_words_.insert({"го", "му", "ти", "ый", "ой", "ая", "ых"});  // as in 5-го
  }

  [[nodiscard]] bool is_stop_word(const std::string& word) const {
    if (special == "ko" && stop_words_.contains(shortened(without_korean_ending, word))) return true;
    return special == "el" ? stop_words_.contains(without_acutes(word)) : stop_words_.contains(word);
  }

  std::string stem(std::string word) {
    if (special == "ko") return shortened(korean_stem, word);
    if (special == "ru") return russian_stem(word);
    // Snowball 2.2 knows only the cedillas.
    if (special == "ro") word = to_utf8(from_utf8(word).findAndReplace(u"ș", u"ş").findAndReplace(u"ț", u"ţ"));
    return std::string(stemmer_.stem(word));
  }

  UScriptCode script;
  icu::Locale locale;
  bool elides_articles;
  std::string_view special;  // its code, if the rules that are particular to it apply

 private:
  [[nodiscard]] std::string as_stop_word(const std::string& word) const {
    return special == "el" ? without_acutes(word) : word;
  }

  Stemmer stemmer_;
  tsl::robin_set<std::string> stop_words_;
};

}  // namespace

struct Normalizer::Rules {
  struct Word {
    std::string folded;
    std::string form;
    std::string written;
    LanguageRules* language;  // null for a script that no language claims

    /// Spaces divide the words of a phrase's key, so a word's own has none.
    [[nodiscard]] std::string lemma_key() const {
      std::string key = folded;
      std::ranges::replace(key, ' ', '_');
      return key;
    }
    [[nodiscard]] std::string stem() const { return language != nullptr ? language->stem(folded) : folded; }
  };

  LanguageRules* language_of(UScriptCode script) {
    const auto [known, is_new] = by_script.try_emplace(script);
    for (const Language* language : is_new ? std::span(languages) : std::span<const Language*>()) {
      const bool is_japanese = edition > 1 && language->code == "ja" && script == USCRIPT_HAN;
      if (!known->second && (script_of(*language) == script || is_japanese)) known->second.emplace(*language, edition);
    }
    return known->second ? &*known->second : nullptr;
  }

  std::optional<Word> read(std::string_view text) {
    if (std::string lower = plain_lower(text, is_cyrillic(text)); !lower.empty()) {
      LanguageRules* language = language_of(is_cyrillic(text) ? USCRIPT_CYRILLIC : USCRIPT_LATIN);
      // Turkish has its own small I.
      if (language == nullptr || std::string_view(language->locale.getLanguage()) != "tr")
        return Word{lower, lower, lower == text ? "" : std::string(text), language};
    }
    const UnicodeString raw = from_utf8(text);
    if (raw.length() > kMaxWordLength) return std::nullopt;
    UnicodeString written = cleaned(raw);
    const UScriptCode script = script_of(edition > 1 ? written : raw);  // 𝗕𝗼𝗹𝗱 letters have none of their own
    if (script == USCRIPT_INVALID_CODE || script_of(raw) == USCRIPT_INVALID_CODE) return std::nullopt;
    LanguageRules* language = language_of(script);
    const std::string_view special = language != nullptr ? language->special : "";
    unify_letters(written, special);
    if (language != nullptr && language->elides_articles) drop_elided_article(written);
    if (special == "tr" && written.indexOf(u'\'') > 1) written.truncate(written.indexOf(u'\''));  // Ankara'da
    UnicodeString form = written;
    form.toLower(language != nullptr ? language->locale : icu::Locale::getRoot());
    if (form.countChar32() < 2 && script != USCRIPT_HAN && script != USCRIPT_HANGUL) return std::nullopt;
    Word word{folded(form, script), to_utf8(form), (form == written) ? "" : to_utf8(written), language};
    if (word.folded.empty()) return std::nullopt;
    return word;
  }

  [[nodiscard]] bool is_stop_word(const Word& word) const {
    return stop_words && word.language != nullptr && word.language->is_stop_word(word.folded);
  }

  bool stop_words;
  std::shared_ptr<const Lexicon> lexicon;
  int edition;
  std::vector<const Language*> languages;  // the first with a word's script applies
  std::map<UScriptCode, std::optional<LanguageRules>> by_script;
  StringMap<std::string> plain_stems;
};

Normalizer::Normalizer(std::string_view languages, bool stop_words, std::shared_ptr<const Lexicon> lexicon, int edition)
    : rules_(std::make_unique<Rules>(Rules{stop_words, std::move(lexicon), edition})) {
  if (languages == "none") return;
  const std::string_view usual = edition > 1 ? ",en,ru,zh,ja,ko,el,he,hi,hy,th,ar" : ",en,ru";
  rules_->languages = find_languages(std::string(languages == "auto" ? "" : languages).append(usual));
}

Normalizer::Normalizer(Normalizer&&) noexcept = default;
Normalizer& Normalizer::operator=(Normalizer&&) noexcept = default;
Normalizer::~Normalizer() = default;

std::optional<Term> Normalizer::normalize(std::string_view word) {
  const auto read = rules_->read(word);
  if (!read || rules_->is_stop_word(*read)) return std::nullopt;
  Term term{read->stem(), read->form, read->written};
  const Lexicon* lexicon = rules_->lexicon.get();
  if (lexicon == nullptr) return term;
  if (lexicon->find(Lexicon::Kind::kStopForm, read->folded)) return std::nullopt;

  auto written_lemma = lexicon->find(Lexicon::Kind::kForm, read->folded);
  if (!written_lemma) written_lemma = lexicon->find(Lexicon::Kind::kStem, term.key);
  if (written_lemma) {
    const auto lemma = rules_->read(*written_lemma);
    if (!lemma || rules_->is_stop_word(*lemma)) return std::nullopt;
    term = {lemma->lemma_key(), lemma->form, lemma->written};
  }
  if (lexicon->find(Lexicon::Kind::kStop, term.key)) return std::nullopt;
  return term;
}

std::string Normalizer::plain_stem(std::string_view word) {
  if (const auto known = rules_->plain_stems.find(word); known != rules_->plain_stems.end()) return known->second;
  const auto read = rules_->read(word);
  return rules_->plain_stems[std::string(word)] = read ? read->stem() : unicode_lower(word);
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
    entries.push_back({kStopForm, word.folded});
    entries.push_back({kStop, lemma ? lemma->lemma_key() : word.stem()});
  }
  return entries;
}

std::string unicode_lower(std::string_view text) { return to_utf8(from_utf8(text).toLower(icu::Locale::getRoot())); }

std::string unicode_upper(std::string_view text) { return to_utf8(from_utf8(text).toUpper(icu::Locale::getRoot())); }

std::string fold_case(std::string_view text) {
  if (is_all_ascii(text)) return ascii_lower(text);
  return to_utf8(apply(icu::Normalizer2::getNFKCCasefoldInstance, from_utf8(text)));
}

}  // namespace topicsmith
