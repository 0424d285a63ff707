#include <gmock/gmock.h>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/token_reader.h"
#include "topicsmith/text/russian_dictionary.h"
#include "topicsmith/text/russian_forms.h"

namespace topicsmith::test {
namespace {

std::string keys_in(const std::string& text, const std::string& language = "auto", int edition = kWordRules) {
  Analyzer analyzer({.language = language, .edition = edition});
  std::vector<std::string> keys;
  for (const Occurrence& word : analyzer.analyze({.text = text}, {}))
    keys.push_back(analyzer.spellings()[word.spelling].term.key);
  return join(keys, " ");
}

TEST(WordRules, MendWhatTheWayOfSavingBroke) {
  for (const auto& [saved, clean] : std::initializer_list<std::pair<const char*, const char*>>{
           {"infra-\nstructure, environ-\r\n  ment", "infrastructure environment"},
           {"infra\u00AD\nstructure «инфра-\nструктура»", "infrastructure инфраструктура"},
           {"well-\nknown state-of-the-\nart Anglo-\nSaxon pre-\nand", "well known state art Anglo Saxon pre"},
           {"broken.Parking конец.Начало", "broken Parking конец Начало"},
           {"page\fbreak \x1b[1;31mfailed\x1b[0m tests", "page break failed tests"},
           {"𝗥𝘂𝗻𝗻𝗶𝗻𝗴 𝘁𝗵𝗲 ｒａｃｅｓ", "running races"},
           {"经济http://a.example/x市场www.example.org发展", "经济 市场 发展"}})
    EXPECT_EQ(keys_in(saved), keys_in(clean)) << saved;
  EXPECT_EQ(keys_in("ASP.NET node.js"), "asp.net node.j");
}

TEST(WordRules, TheFirstEditionReadsAsItDid) {
  EXPECT_EQ(keys_in("infra-\nstructure broken.Parking рынка рынок 학교에서", "auto", 1),
            "infra structur broken.park рынк рынок 학교에서");
}

TEST(WordRules, FormsOfAWordShareAKey) {
  for (const auto& [language, forms] :
       std::initializer_list<std::pair<const char*, const char*>>{{"ru", "рынок рынка рынками"},
                                                                  {"ru", "Киев Киева Киеве"},
                                                                  {"ru", "спортсмен спортсменов"},
                                                                  {"ru", "Корея Корее"},
                                                                  {"ko", "학교 학교가 학교에서는 학교들을"},
                                                                  {"ko", "고양이 고양이가 고양이를"},
                                                                  {"ko", "발표 발표했다 발표하는"},
                                                                  {"tr", "Ankara Ankara'da ANKARA’NIN"},
                                                                  {"ro", "oraș oraş ORAȘUL oraşele"},
                                                                  {"fa", "\u06A9تاب \u0643تاب"}}) {
    for (const std::string_view form : split(forms))
      EXPECT_EQ(keys_in(std::string(form), language), keys_in(std::string(split(forms)[0]), language)) << form;
    EXPECT_NE(keys_in(forms, language), "");
  }
  EXPECT_EQ(keys_in("국가 회의", "ko"), "국가 회의");
}

TEST(WordRules, StopWordsGoInEverySpelling) {
  EXPECT_EQ(keys_in("είναι ΕΙΝΑΙ από αυτός του", "el"), "");
  EXPECT_EQ(keys_in("است این برا\u064A \u0643ه", "fa"), "");
  EXPECT_EQ(keys_in("și şi", "ro"), "");
  EXPECT_EQ(keys_in("被 将", "zh"), "");
}

TEST(Russian, FindsDictionaryForms) {
  EXPECT_THAT(russian_lemmas("стали"), testing::UnorderedElementsAre("сталь", "стать"));
  EXPECT_THAT(russian_lemmas("жщы"), testing::IsEmpty());
  const auto shown = [](std::vector<FormUses> forms) {
    return russian_dictionary_form(russian_stem(forms[0].form), forms);
  };
  EXPECT_EQ(shown({{"нефти", 9}, {"нефтью", 2}}), "нефть");
  EXPECT_EQ(shown({{"заявил", 9}, {"заявила", 2}}), "заявить");
  EXPECT_EQ(shown({{"сборной", 90}, {"сборная", 30}}), "сборная");
  EXPECT_EQ(shown({{"шмунделя", 5}, {"шмунделю", 1}}), "шмунделя");
  EXPECT_EQ(shown({{"хрумпа", 5}, {"хрумп", 2}}), "хрумп");
}

TEST(Russian, PutsAdjectivesAndTheirNounInTheNominative) {
  EXPECT_EQ(nominative_phrase("фигурному катанию"), "фигурное катание");
  EXPECT_EQ(nominative_phrase("ключевой ставке"), "ключевая ставка");
  EXPECT_EQ(nominative_phrase("ближнем востоке"), "ближний восток");
  EXPECT_EQ(nominative_phrase("сырой нефти"), "сырая нефть");
  for (const char* same : {"чемпионат мира", "олимпийские игры", "россия ответила"})
    EXPECT_EQ(nominative_phrase(same), same);
}

TEST(HanWords, JoinsWhatAlwaysStandsTogether) {
  std::vector<std::string> texts;
  for (const std::string_view other : split("比赛 市场 经济 政府 学校 电影 公司 技术")) {
    texts.push_back("姆霍茨" + std::string(other));
    texts.push_back(std::string(other) + "，" + std::string(other));
  }
  WordSplitter splitter;
  std::vector<std::string> words;
  HanWords::learn(std::vector<std::string_view>(texts.begin(), texts.end()))
      .split(splitter, "市场姆霍茨 NBA 姆，霍", [&](std::string_view word) { words.emplace_back(word); });
  EXPECT_EQ(join(words, "|"), "市场|姆霍茨|NBA|姆|霍");
}

TEST(TokenReader, FindsAWordWhoseStemHasChangedWithTheStemmer) {
  Vocabulary vocabulary;
  vocabulary.add(vocabulary.add_modality(kTextModality), "universit");  // which this release does not give
  const auto known = [&](std::uint64_t mark) {
    return TokenReader(vocabulary, {.edition = kWordRules, .stemmer = mark})
        .read({.text = "universities"}, {})
        .coverage.known;
  };
  EXPECT_EQ(known(stemmer_mark(kWordRules)), 0);
  EXPECT_EQ(known(stemmer_mark(kWordRules) + 1), 1);
}

}  // namespace
}  // namespace topicsmith::test
