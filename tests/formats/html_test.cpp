#include "support/inputs.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::test {
namespace {

std::string seen(std::string_view html) { return read_html(html, {}).text; }

std::string many(std::string_view piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

TEST(Html, IsReadAsABrowserReadsIt) {
  EXPECT_EQ(seen("one\ftwo it&#146;s &check; hy&shy;phen"), "one two it’s ✓ hyphen");
  EXPECT_EQ(seen("<nav><div>Home</nav>Body"), "Body");
  EXPECT_EQ(seen("<p>A<noscript><div>Turn scripts on</NOSCRIPT><p>B"), "A\n\nB");
  EXPECT_EQ(seen("A <!--> B <!-- c --> D"), "A B D");
  EXPECT_EQ(seen("<p><![if !supportLists]>1. <![endif]>It<st1:place>em</st1:place><o:p></o:p>"), "1. Item");
  EXPECT_EQ(seen("<x-card>A</x-card><x-card>B</x-card><table><td>C<td>D</table>"), "A B\n\nC\n\nD");
  EXPECT_EQ(seen("<ruby>漢<rt>かん</rt></ruby>字<svg><title>icon</title></svg><template>no</template>"), "漢字");
  EXPECT_EQ(seen("<title/><script src='a.js'/><p>Body"), "Body");
}

TEST(Html, LeavesOutWhatIsHiddenUnlessThatIsThePage) {
  EXPECT_EQ(seen("A<p hidden>no</p><div style='color: red; DISPLAY: none'>no</div> B"), "A B");
  EXPECT_EQ(seen("Loading <div hidden>" + many("x", 300)), "Loading\n\n" + many("x", 300));
}

TEST(Html, NoPageEndsTheProgramOrHoldsItUp) {
  const auto refusal = [](const std::string& html) { return message_of<UnreadableFile>([&] { seen(html); }); };
  EXPECT_THAT(refusal("<table><svg><desc><![CDATA[a]]>b"), HasSubstr("too tangled"));
  EXPECT_THAT(refusal(many("<div>", 200'000)), HasSubstr("limit of time"));
  std::string open_tags;  // each is opened again in every paragraph
  for (int i = 0; i < 300; ++i) open_tags += fmt::format("<b id={}>", i);
  EXPECT_THAT(refusal("<p>" + open_tags + many("<p>x", 5000)), HasSubstr("limit of memory"));
  EXPECT_TRUE(is_valid_utf8(read_html("<title>&#2147483808;</title>&#2147483808;", {}).text));
}

TEST(Markdown, FrontMatterEndsAtDotsToo) {
  const Page page = read_markdown("---\ntitle: T\n...\nKept\n\n---\n\nEnd\n", {});
  EXPECT_EQ(page.title + "|" + page.text, "T|Kept\n\nEnd");
  EXPECT_EQ(read_markdown("---\n\nOnly a rule\n\n---\n\nEnd\n", {}).text, "Only a rule\n\nEnd");
}

TEST_F(InputTest, HtmlIsDecodedAsBrowsersDo) {
  const auto text = [&](const std::string& html, const InputOptions& options = {}) {
    const std::string shown = read("a.html", html, options);
    return shown.substr(shown.find('=') + 1, shown.find('{') - shown.find('=') - 1);
  };
  EXPECT_EQ(text("<meta charset=iso-8859-1>\x93\x9cuf\x94"), "“œuf”");
  EXPECT_EQ(text("<meta content='text/html; charset=gb2312'>\xe9\x46"), "镕");
  EXPECT_EQ(text("<!-- <meta charset=koi8-r> --><script charset=utf-8></script><meta charset = 'cp1251'>\xb8\xe6"),
            "ёж");
  EXPECT_EQ(text("<?xml version='1.0' encoding='windows-1251'?><p>\xb8\xe6"), "ёж");
  EXPECT_EQ(text("<meta charset=iso-8859-1>\xb8\xe6", {.encoding = "cp1251"}), "ёж");
  EXPECT_EQ(text("<meta charset=cp1251>ёж"), "ёж");
  EXPECT_THAT(error("a.html", "<meta charset=unheard>\xb8\xe6"), HasSubstr("‹encoding›"));
}

TEST_F(InputTest, Utf16WithoutAMarkNeedsItsOrder) {
  const std::string bytes("a\0b\0", 4);
  EXPECT_THAT(error("a.txt", bytes, {.encoding = "utf-16"}),
              testing::AllOf(HasSubstr("‹encoding=utf-16le›"), HasSubstr("‹encoding=utf-16be›")));
  EXPECT_EQ(read("a.txt", bytes, {.encoding = "utf-16le"}), "1=ab;");
  EXPECT_EQ(read("a.txt", "\xFF\xFE" + bytes, {.encoding = "utf-16"}), "1=ab;");
}

}  // namespace
}  // namespace topicsmith::test
