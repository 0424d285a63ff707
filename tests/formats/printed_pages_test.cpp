#include "topicsmith/formats/prose/printed_pages.h"

#include <gmock/gmock.h>

namespace topicsmith::test {
namespace {

std::string unprinted(std::string_view pages) { return read_printed_pages(pages).text; }

TEST(PrintedPages, JoinWordsThatALineBroke) {
  EXPECT_EQ(unprinted("infra-\nstructure, сло\u00AD\nво, eﬃ-\ncient\n\f"), "infrastructure, слово, efficient");
  EXPECT_EQ(unprinted("long term, long-\nterm, anti-\nAmerican, pre-\nand 1-\n2\n\f"),
            "long term, long-term, anti-American, pre- and 1-\n2");
  EXPECT_EQ(unprinted("net work network net-\nwork\n\f"), "net work network network");
  EXPECT_EQ(unprinted("报告内容的真\n实准确完整。\n\f"), "报告内容的真实准确完整。");
}

TEST(PrintedPages, EndAParagraphAtAShortLine) {
  EXPECT_EQ(unprinted("Heading\nThe first line goes to New\nYork and stops.\nAnother one starts right here\n\f"),
            "Heading\nThe first line goes to New York and stops.\n\nAnother one starts right here");
}

TEST(PrintedPages, LoseHeadsThatAlternateAndNumbersOfAnyKind) {
  EXPECT_EQ(unprinted("11 Smith\nalpha\n\fBridges 12\nbeta\n\f13 Smith\ngamma\n\fBridges 14\ndelta\n\f"),
            "alpha \fbeta \fgamma \fdelta");
  EXPECT_EQ(unprinted("alpha\niv\n\fbeta\nv\n\fgamma\n– 1 –\n\fdelta\n– 2 –\n\f"), "alpha \fbeta \fgamma \fdelta");
  EXPECT_EQ(unprinted("Roads 5\none\n\fRoads 6\ntwo\n\fRoads 7\nsix\n\fIndex 8\nten\n\f"), "one \ftwo \fsix \ften");
  EXPECT_EQ(unprinted("alpha\n1\n\f"), "alpha");
}

TEST(PrintedPages, KeepTextThatOnlyLooksAlike) {
  EXPECT_EQ(unprinted("sold 70\nalpha\n\fsold 15\nbeta\n2024\n\f"), "sold 70 alpha \fsold 15 beta\n2024");
  EXPECT_EQ(unprinted("one form\n1\n\fone form\n2\n\f"), "one form \fone form");
  const std::string verse = "la\na\nb\nc\nd\nla\ne\nf\ng\nh\nj\n\fla\nk\nl\nm\nn\nla\no\np\nq\nr\ns\n\f";
  EXPECT_EQ(unprinted(verse), "la a b c d la e f g h j \fla k l m n la o p q r s");
  EXPECT_EQ(unprinted("aims\nb\n\faims\nc\n\faims\nd\n\fe\n\ff\n\fg\n\fh\n\fj\n\fk\n\f"),
            "aims b \fc \fd \fe \ff \fg \fh \fj \fk");
}

TEST(PrintedPages, CountPagesWithoutText) {
  const PrintedText text = read_printed_pages("\f\fword\n\f\f");
  EXPECT_EQ(text.text, "\f\fword");
  EXPECT_EQ(text.pages, 4U);
  EXPECT_EQ(text.blank_pages, 3U);
  EXPECT_FALSE(text.is_garbled);
  EXPECT_TRUE(read_printed_pages(std::string(50, '\x02') + "a\n\f").is_garbled);
}

}  // namespace
}  // namespace topicsmith::test
