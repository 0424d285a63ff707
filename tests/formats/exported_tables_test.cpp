#include <fmt/core.h>

#include "support/inputs.h"

namespace topicsmith::test {
namespace {

TEST_F(InputTest, ReadsWebOfScienceTables) {
  const std::string table =
      "\uFEFFPT\tAU\tTI\tID\tAB\tPY\tUT\r\n"
      "J\tReed, A; Lund, B\tOne\tWORK; STAFF\tParking\t2010\tWOS:1\t\r\n"
      "J\t\t\"Two\" words\tWORK; STAFF\tSoup\t2011\tWOS:2\t\r\n";
  EXPECT_EQ(read("savedrecs.txt", table),
            "WOS:1=One\nParking"
            R"({"pt":"J","authors":["Reed, A","Lund, B"],"keywords_plus":["WORK","STAFF"],"year":"2010"};)"
            "WOS:2=\"Two\" words\nSoup"
            R"({"pt":"J","keywords_plus":["WORK","STAFF"],"year":"2011"};)");
  EXPECT_THAT(dates_, testing::ElementsAre(2010'00'00, 2011'00'00));
  EXPECT_THAT(read("savedrecs.txt", table, {.fields = {.text = {"AB"}}}), testing::StartsWith("WOS:1=One\nParking{"));
}

TEST_F(InputTest, ReadsScopusAndPubMedTables) {
  EXPECT_EQ(read("scopus.csv",
                 "Authors,Title,Year,Abstract,Author Keywords,References,EID\n"
                 "\"Reed A., Lund B.\",One,2020,[No abstract available],x; y,Many words of other papers,2-s2.0-1\n"),
            R"(2-s2.0-1=One{"authors":["Reed A.","Lund B."],"year":"2020","keywords":["x","y"],)"
            R"("references":"Many words of other papers"};)");
  EXPECT_EQ(read("pubmed.csv", "PMID,Title,First Author,Journal/Book,Publication Year\n31,One,Reed A,Cell,2020\n"),
            R"(31=One{"first author":"Reed A","journal":"Cell","year":"2020"};)");
}

TEST_F(InputTest, ReadsQuotationMarksThatAreNotDoubled) {
  const std::string header = "id,text,by\n";
  for (const std::string text :
       {R"(On "Tools at Work")", R"("Tools" at work)", R"(He said "yes", then left)", R"(A 5" disk)"})
    EXPECT_EQ(read("a.csv", fmt::format("{}a,\"{}\",\"x\"\n", header, text)), "a=" + text + R"({"by":"x"};)");
  EXPECT_THAT(notes_, HasSubstr("line 2: quotation marks within quoted cells are not doubled"));
  EXPECT_THAT(error("a.csv", header + "a,b,c\n" + R"(d,"one" two,"x")"), HasSubstr("line 3: text follows"));
}

TEST_F(InputTest, ReadsUnixTimesInTheColumnsUnit) {
  const InputOptions named{.fields = {.date = "date"}};
  read("a.csv", "text,date\na,1711015200000\nb,2678400000\nc,63072000000\nd,-86400000\ne,1711015200000", named);
  EXPECT_THAT(dates_, testing::ElementsAre(2024'03'21, 1970'02'01, 1972'01'01, 1969'12'31, 2024'03'21));
  read("a.csv", "text,date\na,1711015200\nb,2678400\nc,1711015200000\nd,1711015200", named);
  EXPECT_THAT(dates_, testing::ElementsAre(2024'03'21, 1970'02'01, 2024'03'21, 2024'03'21));
  read("a.csv", "text,date\na,1711015200000\nb,1711015200\nc,0\nd,1711015200000", named);
  EXPECT_THAT(dates_, testing::ElementsAre(2024'03'21, 2024'03'21, 0, 2024'03'21));
  EXPECT_THAT(error("a.csv", "text,date\na,2024\nb,12", named), HasSubstr("line 3: '12' is not a date"));
}

}  // namespace
}  // namespace topicsmith::test
