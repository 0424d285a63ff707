#include "support/inputs.h"
#include "topicsmith/formats/records/quotations.h"

namespace topicsmith::test {
namespace {

using testing::Not;
using testing::StartsWith;

class MailTest : public InputTest {
 protected:
  /// The text of a message that has only these headers besides its sender.
  std::string body(const std::string& headers, const std::string& content, const InputOptions& options = {}) {
    const std::string shown = read("a.eml", "From: a@b.org\n" + headers + "\n\n" + content, options);
    const std::size_t start = shown.find('=') + 1;
    return shown.substr(start, shown.find("{\"") - start);
  }
};

TEST_F(MailTest, GivesTheHeadersAsFields) {
  const std::string shown =
      read("a.eml",
           "From: =?ISO-8859-1?Q?J=F8rn?= <Jorn@example.org>\r\nTo: a@b.org, \"Lund, Bo\" <bo@b.org>\r\n"
           "Subject: [list] RE: =?utf-8?B?0J/Qu9Cw?=\r\n =?koi8-r?Q?=CE?=\r\n"
           "Date: Fri, 1 Mar 2024 23:30:00 -0800\r\n\r\nOne\r\ntwo\r\n");
  EXPECT_THAT(shown, HasSubstr("a.eml=План\nOne\ntwo{\"subject\":\"[list] RE: План\",\"sender\":\"Jørn\","
                               R"("address":"jorn@example.org","to":["a@b.org","bo@b.org"],)"
                               R"("date":"2024-03-01T23:30:00-08:00")"));
  EXPECT_EQ(dates_, std::vector<Date>{2024'03'01});
}

TEST_F(MailTest, DecodesTheBody) {
  EXPECT_EQ(
      body("Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable", "D=C3=BC=\nne"),
      "Düne");
  EXPECT_EQ(body("Content-Type: text/plain; charset=windows-1251\nContent-Transfer-Encoding: base64", "uOY="), "ёж");
  EXPECT_EQ(body("Content-Type: text/plain; charset=iso-8859-1", "it\x92s"), "it’s");
  EXPECT_EQ(body("Content-Type: text/plain; charset=iso-2022-jp", "\x1b$BF|K\\\x1b(B"), "日本");
  EXPECT_EQ(body("Content-Type: text/plain; charset=utf-8", "ёж\xFF"), "ёж\uFFFD");
  EXPECT_EQ(body("Content-Type: text/plain; charset=ks_c_5601-1987", "\x8C\x63"), "똠");
  EXPECT_EQ(body("Content-Type: text/plain; charset=utf-16\nContent-Transfer-Encoding: base64", "//5hADYE"), "aж");
  EXPECT_EQ(body("Content-Type: text/plain; charset=nonsense", "ёж"), "ёж");
  EXPECT_EQ(body("Content-Type: text/plain; format=flowed; delsp=yes", "bro \nken  \nline\n-- \nA"),
            "broken line\n--\nA");
  EXPECT_EQ(body("Subject: \xF6\xD5\xCB\nContent-Type: text/plain; charset=koi8-r", "\xA3\xD6"), "Жук\nёж");
  EXPECT_EQ(body("To: a@b.org", "caf\xE9"), "café");
  EXPECT_THAT(notes_, HasSubstr("‹encoding›"));
  EXPECT_EQ(body("To: a@b.org", "\xB8\xE6", {.encoding = "cp1251"}), "ёж");
}

TEST_F(MailTest, ReadsOneAlternativeAndNoAttachment) {
  const std::string content =
      "--a\nContent-Type: multipart/alternative; boundary=b\n\n--b\n\nplain\n--b\nContent-Type: text/html\n\n"
      "<title>Untitled</title><h1>Head</h1>rich<style>p{}</style>\n--b--\n"
      "--a\nContent-Disposition: attachment; filename=notes.txt\n\nattached\n"
      "--a\nContent-Type: message/rfc822\n\nFrom: c@d.org\n\nenclosed\n--a--\n";
  const std::string type = "Content-Type: multipart/mixed; boundary=a";
  EXPECT_EQ(body(type, content), "Head\n\nrich\n\nenclosed");
  EXPECT_THAT(read("a.eml", type + "\n\n" + content), HasSubstr(R"("attachments":["notes.txt"])"));
  EXPECT_EQ(body(type, "no boundary here"), "no boundary here");
  EXPECT_EQ(body(type, "--a\n\ncut sho"), "cut sho");
  EXPECT_EQ(body("Content-Type: application/pkcs7-mime", "MIAGCSqG"), "");
  EXPECT_THAT(notes_, HasSubstr("encrypted"));
}

TEST_F(MailTest, LosesNoTextOfAnOddMessage) {
  EXPECT_EQ(body("Content-Type: text", "words"), "words");
  EXPECT_THAT(read("a.eml", "From: a@b.org\nwith no blank line\n"), HasSubstr("=with no blank line{"));
  EXPECT_EQ(body("To: a@b.org", "> passed on"), "passed on");
  EXPECT_EQ(body("Subject: Re: Pay", "> answered"), "Pay");
}

TEST_F(MailTest, SurvivesDeepNesting) {
  std::string nested;
  for (int i = 0; i < 5000; ++i) nested += "Content-Type: message/rfc822\n\n";
  EXPECT_EQ(body("Subject: deep\n" + nested, "text"), "deep");
}

TEST_F(MailTest, SplitsAnMboxAndSkipsADamagedMessage) {
  const std::string envelope = "From a@b.org Mon Jun  1 10:00:00 2009\n";
  const std::string shown = read("Inbox", envelope +
                                              "Message-ID: <m@b>\nFrom: ann at b.org (Ann)\n\none\n\nFrom here on, "
                                              "10:00 is late\n>From afar\nFrom a@b.org\n" +
                                              envelope + "\x01\x02 rubbish\n\n" + envelope +
                                              "Message-ID: <m@b>\n\ntwo\n\n" + envelope + "\nthree");
  EXPECT_EQ(
      shown,
      "m@b=one\n\nFrom here on, 10:00 is late\nFrom afar\nFrom a@b.org{\"sender\":\"Ann\",\"date\":\"2009-06-01\"};"
      R"(m@b#2=two{"date":"2009-06-01"};3=three{"date":"2009-06-01"};)");
  EXPECT_THAT(notes_, HasSubstr("Inbox, line 10: the message does not start with headers"));
  EXPECT_THAT(error("a.eml", "just some words"), HasSubstr("does not start with headers"));
}

TEST_F(MailTest, ReadsAppleMailsFiles) {
  EXPECT_THAT(read("1.emlx", "18   \nFrom: a@b.org\n\nhi\n<?xml version='1.0'?><plist/>"), HasSubstr("=hi{"));
}

TEST_F(MailTest, TakesAMemoForText) {
  EXPECT_THAT(read("memo.txt", "From: Ann\nTo: Bo\nSubject: Pay\n\nIt is low."), StartsWith("1=From: Ann;"));
}

TEST(Quotations, AReplyKeepsItsOwnWords) {
  for (const std::string quoted : {
           "On Mon, 1 Jan 2024 at 10:00, Ann <a@b.org> wrote:\n\n> old\n>> older",
           "On Mon, Jan 1, 2024 at 10:00 AM Ann Reed <\na@b.org> wrote:\n> old",
           "On Monday, January 1, 2024, 10:00 AM, Ann <a@b.org> wrote:\n\nold",
           "Ann Reed writes:\n> old",
           "> On 1 Jan 2024, at 10:00, Ann wrote:\n>\n> old",
           "Am 01.01.2024 um 10:00 schrieb Ann:\n> old",
           "пн, 1 янв. 2024 г. в 10:00, Анна <a@b.ru>:\n\n> old",
           "01.01.2024, 10:00, \"Анна\" <a@b.ru>:\nold",
           "01.01.2024 10:00, Анна пишет:\n> old",
           "-----Original Message-----\nFrom: Ann\nSent: Monday\n\nold",
           "-----Исходное сообщение-----\nold",
           "________________________________\nFrom: Ann\nSent: Monday\nTo: Bo;\n Cy\nSubject: Pay\n\nold",
           "*From:* Ann\n*Sent:* Monday\n*To:* Bo\n\nold",
           "От: Анна\nОтправлено: 1 января 2024 г. 10:00\nКому: Борис\nТема: Зарплата\n\nold",
           "----------------\nКому: b@b.ru;\nТема: Зарплата;\n01.01.2024, 10:00, \"Анна\" <a@b.ru>:\nold",
           "De : Ann\nEnvoyé : lundi\nÀ : Bo\nObjet : Salaire\n\nold",
       }) {
    EXPECT_EQ(own_words("Room 2024 is free.\n\n" + quoted, MailKind::kReply), "Room 2024 is free.") << quoted;
  }
  EXPECT_EQ(own_words("Ann wrote:\n> why?\nSo.\n> when?\nNow.", MailKind::kReply), "So.\nNow.");
}

TEST(Quotations, ProseThatLooksLikeAnIntroductionStays) {
  for (const std::string text :
       {"As Darwin wrote:\n\nIt is so.", "Meet at 10:00 here:\nRoom 2", "Write to a@b.org as follows:\nHello",
        "The train\nFrom: Oslo\nTo: Bergen\n\nis late", "One\n------\nTwo"}) {
    EXPECT_EQ(own_words(text, MailKind::kReply), text);
  }
}

TEST(Quotations, AForwardKeepsWhatItForwards) {
  for (const std::string text : {
           "---------- Forwarded message ---------\nFrom: Ann <a@b.org>\nDate: Monday\nSubject: Pay\n\nIt is low.",
           "> Begin forwarded message:\n>\n> From: Ann\n> Subject: Pay\n>\n> It is low.",
           "-----Original Message-----\nFrom: Ann\nSent: Monday\n\nIt is low.",
           "-------- Пересылаемое сообщение --------\n01.01.2024, 10:00, \"Анна\" <a@b.ru>:\n\nIt is low.",
       }) {
    EXPECT_EQ(own_words("See\n\n" + text, MailKind::kNew), "See\n\nIt is low.") << text;
  }
  EXPECT_EQ(own_words("-----Original Message-----\nFrom: Ann\nSent: Monday\n\nIt is low.", MailKind::kForward),
            "It is low.");
  EXPECT_EQ(read_subject("FW: Re[2]: Pay: now").kind, MailKind::kForward);
  EXPECT_EQ(read_subject("FW: Re[2]: Pay: now").bare, "Pay: now");
  EXPECT_EQ(read_subject("Ответ: Fwd: Pay").kind, MailKind::kReply);
  EXPECT_EQ(read_subject("[urgent] Pay: now").bare, "[urgent] Pay: now");
}

TEST_F(MailTest, DropsTheQuotationsOfHtml) {
  const std::string html = "Content-Type: text/html";
  const std::string reply =
      "Yes<div>On 1 Jan 2024, Ann wrote:</div><BLOCKQUOTE>old<blockquote>older</blockquote>old</BLOCKQUOTE>Bo";
  EXPECT_EQ(body("In-Reply-To: <m@b>\n" + html, reply), "Yes\n\nBo");
  EXPECT_THAT(body("Subject: Fwd: Pay\n" + html, reply), HasSubstr("old\n\nolder"));
  EXPECT_THAT(body(html, "News<blockquote>a saying</blockquote>"), HasSubstr("a saying"));
  EXPECT_THAT(body(html, "Yes<blockquote type=cite>old</blockquote>"), Not(HasSubstr("old")));
  EXPECT_EQ(body("In-Reply-To: <m@b>\n" + html,
                 "<p>Yes</p><hr><b>From:</b> Ann<br><b>Sent:</b> Monday<br><b>To:</b> Bo<p>old"),
            "Yes");
}

}  // namespace
}  // namespace topicsmith::test
