#include <fmt/core.h>

#include "support/inputs.h"

namespace topicsmith::test {
namespace {

using ChatsTest = InputTest;

TEST_F(ChatsTest, ReadsWhatsAppInManyLocales) {
  for (const std::string stamp :
       {"21/03/2024, 21:05 - ", "3/21/24, 9:05\u202FPM - ", "21.03.24, 21:05 - ", "21/3/24, 9:05 p. m. - ",
        "21-03-2024 21:05 - ", "21/03/2024 à 21:05 - ", "21.3.2024 klo 21.05 - ", "2024/3/21 下午9:05 - ",
        "2024. 3. 21. 오후 9:05 - ", "٢١\u200F/٣\u200F/٢٠٢٤، ٩:٠٥ م - ", "[21.03.2024, 21:05:09] ",
        "[3/21/24, 9:05:09 PM] ", "[2024-03-21, 21:05:09] ", "[21:05, 21/03/2024] "}) {
    EXPECT_EQ(read("chat.txt", fmt::format("{0}Ann Reed: Note: one\r\n\r\ntwo\r\n{0}+44 20 7946: three\r\n", stamp)),
              "1=Note: one\n\ntwo"
              R"({"sender":"Ann Reed","date":"2024-03-21"};2=three{"sender":"+44 20 7946","date":"2024-03-21"};)")
        << stamp;
  }
}

TEST_F(ChatsTest, LeavesOutWhatWhatsAppWrote) {
  std::string android;
  for (const char* line :
       {"Messages and calls are end-to-end encrypted.", "Ann added Bo", "Ann named it \"Plans: May\"",
        "Ann: <Media omitted>", "Ann: <Без медиафайлов>", "Ann: This message was deleted",
        "Ann: IMG-20240321-WA0001.jpg (file attached)\na caption", "Ann: late <This message was edited>"}) {
    android += fmt::format("21/03/2024, 09:00 - {}\n", line);
  }
  const std::string fields = R"({"sender":"Ann","date":"2024-03-21"};)";
  EXPECT_EQ(read("a.txt", android), "1=a caption" + fields + "2=late" + fields);
  EXPECT_THAT(notes_, HasSubstr("left out: 6 messages"));
  EXPECT_EQ(read("_chat.txt",
                 "[21.03.24, 09:00:00] Team: \u200ENachrichten sind verschlüsselt.\n"
                 "\u200E[21.03.24, 09:00:01] Ann: \u200EBild weggelassen\n"
                 "\u200E[21.03.24, 09:00:02] ~\u202FAnn: a caption \u200E<Anhang: 01-PHOTO.jpg>\n"
                 "[21.03.24, 09:00:03] Ann: late \u200E<Diese Nachricht wurde bearbeitet.>\n"),
            "1=a caption" + fields + "2=late" + fields);
}

TEST_F(ChatsTest, TheOrderOfMessagesSettlesTheirDates) {
  read("a.txt", "05/01/2024, 09:00 - A: x\n02/03/2024, 09:00 - A: y\n");
  EXPECT_EQ(dates_, (std::vector<Date>{2024'01'05, 2024'03'02}));
  read("a.txt", "01/02/2024, 09:00 - A: x\n");
  EXPECT_THAT(notes_, HasSubstr("‹date_order=dmy›"));
}

TEST_F(ChatsTest, AProgramsLogIsNoChat) {
  EXPECT_EQ(read("a.log", "[2024-03-21 09:00:00] local.ERROR: disk full"),
            "1=[2024-03-21 09:00:00] local.ERROR: disk full;");
}

TEST_F(ChatsTest, ReadsTelegram) {
  const std::string chat = R"({"name": "Office", "type": "private_group", "id": 1, "messages": [
    {"id": 1, "type": "service", "action": "pin_message", "text": ""},
    {"id": 2, "type": "message", "date": "2024-01-10T10:00:00", "from": "Ann",
     "text": ["A zep", {"type": "bold", "text": "pelin"}, "!"], "text_entities": [{"text": "A zeppelin!"}]},
    {"id": 3, "type": "message", "photo": "a.jpg", "text": ""}]})";
  const std::string message =
      "2=A zeppelin!"
      R"({"type":"message","date":"2024-01-10T10:00:00","from":"Ann","chat":"Office","sender":"Ann"};)";
  EXPECT_EQ(read("result.json", chat), message);
  EXPECT_EQ(
      read("result.json",
           R"({"about": "Your data from Telegram", "contacts": {"list": []}, "chats": {"list": [)" + chat + "]}}"),
      "Office/" + message);
  EXPECT_THAT(read("result.json", chat, {.records = "messages"}), HasSubstr("3={"));
}

TEST_F(ChatsTest, ReadsSlacksMarkup) {
  EXPECT_THAT(
      read("2024-03-01.json", R"([{"type": "message", "ts": "1709287200.000100", "user_profile": {"real_name": "Ann"},
    "text": "<!here> :smile::+1: <https://example.org|tea> &amp; cake in <#C1|food> at 10:30:00"}])"),
      HasSubstr(R"(1709287200.000100=tea & cake in #food at 10:30:00{"sender":"Ann","date":"2024-03-01")"));
}

TEST_F(ChatsTest, ReadsTweets) {
  EXPECT_EQ(read("tweets.js", R"(window.YTD.tweets.part0 = [
  {"tweet" : {"id" : "7", "full_text" : "Tea &amp; cake", "created_at" : "Fri Mar 01 10:00:00 +0000 2024",
    "entities" : {"hashtags" : [{"text" : "tea"}]}}}
])",
                 {.fields = {.modalities = {"entities.hashtags.text"}}})
                .substr(0, 42),
            "7=Tea & cake{entities.hashtags.text/tea:1}");
  EXPECT_EQ(dates_, std::vector<Date>{2024'03'01});
}

}  // namespace
}  // namespace topicsmith::test
