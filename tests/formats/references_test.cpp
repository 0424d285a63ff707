#include "support/inputs.h"
#include "topicsmith/formats/records/latex.h"

namespace topicsmith::test {
namespace {

class ReferencesTest : public InputTest {
 protected:
  /// The one record that every format below holds, up to its type.
  static std::string paper(const std::string& id) {
    return id + "=Cold coffee\nIt is cold and stale." +
           R"({"authors":["Müller, A","Lund, B"],"year":"2010","date":"2010","keywords":["office","hot drinks"],)" +
           R"("journal":"Work, Rest","doi":"10.1/x_y","type":)";
  }
};

TEST_F(ReferencesTest, ReadsRis) {
  const std::string ris =
      "\uFEFFProvider: A press\r\n\r\nTY  - JOUR\r\nT1  - Cold coffee\r\nAU  - Müller, A\r\nAU  - Lund, B\r\n"
      "PY  - 2010/03//\r\nAB  - It is cold\r\nand stale.\r\nN2  - It is cold and stale.\r\nKW  - office\r\nhot "
      "drinks\r\n"
      "T2  - Work, Rest\r\nDO  - https://doi.org/10.1/x_y\r\nER  -\r\n\r\nTY - BOOK\r\nTI - Tea\r\nER - \r\n";
  for (const char* name : {"a.ris", "a.txt"})
    EXPECT_EQ(read(name, ris), paper("10.1/x_y") + R"("JOUR"};2=Tea{"type":"BOOK"};)");
  EXPECT_EQ(dates_, (std::vector<Date>{2010'00'00, 0}));
  EXPECT_THAT(read("a.ris", ris, {.fields = {.text = {"abstract", "keywords"}}}),
              HasSubstr("stale.\noffice\nhot drinks{"));
  EXPECT_EQ(read("a.ris", "TY  - JOUR\nTI  - Cut"), R"(1=Cut{"type":"JOUR"};)");
  EXPECT_THAT(notes_, HasSubstr("cut short"));
  EXPECT_THAT(error("a.ris", "Some words"), HasSubstr("does not start as RIS"));
}

TEST_F(ReferencesTest, ReadsPubMed) {
  EXPECT_EQ(
      read("pubmed-set.txt",
           "\nPMID- 17\nOWN - NLM\nDP  - 2010 Mar 5\nTI  - Cold\n      coffee\nLID - S01 [pii]\nLID - 10.1/x_y [doi]\n"
           "AB  - It is cold \n      and stale.\nFAU - Müller, A\nAU  - Müller A\nFAU - Lund, B\nAU  - Lund B\n"
           "PT  - Review\nJT  - Work, Rest\nMH  - Office/*economics\nMH  - *hot drinks\nOT  - office\n\n"
           "PMID- 18\nTI  - Tea\n"),
      paper("17") + R"("Review"};18=Tea;)");
}

TEST_F(ReferencesTest, ReadsWebOfScience) {
  EXPECT_EQ(
      read("savedrecs.txt",
           "\uFEFFFN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Müller, A\n   Lund, B\nTI Cold\n   coffee\n"
           "SO Work, Rest\nDT Article\nDE office; hot\n   drinks\nID OFFICE\nAB It is cold and stale.\n"
           "CR Reed A, 1999\n   ER B, 2000\nPY 2010\nDI 10.1/x_y\nUT WOS:01\nER\n\nPT J\nTI Tea\nUT WOS:01\nER\n\nEF"),
      paper("WOS:01") + R"("Article"};WOS:01#2=Tea{"type":"J"};)");
  EXPECT_THAT(notes_, HasSubstr("1 repeated id"));
}

TEST_F(ReferencesTest, ReadsEndNote) {
  EXPECT_EQ(read("a.enw",
                 "%0 Journal Article\n%T Cold coffee\n%A Müller, A\n%A Lund, B\n%J Work, Rest\n%D 2010\n%R 10.1/x_y\n"
                 "%K office\nhot drinks\n%X It is cold and stale.\n"),
            paper("10.1/x_y") + R"("Journal Article"};)");
}

TEST_F(ReferencesTest, ReadsScopus) {
  EXPECT_EQ(read("scopus.txt",
                 "Scopus\nEXPORT DATE: 1 May 2024\n\nReed A., Lund B.C.\nAUTHOR FULL NAMES: Reed, Ann (1); Lund, Bo "
                 "(2)\n1; 2\n"
                 "Cold coffee\n(2010) Work, Rest, 12 (3), pp. 1 - 9, Cited 2 times.\nDOI: 10.1/x\n"
                 "https://www.scopus.com/inward/record.uri?eid=2-s2.0-85&doi=x\n\nABSTRACT: It is cold.\n"
                 "AUTHOR KEYWORDS: office; tea\nREFERENCES: Marsh D., Old\n(1999) Rest, 1;\nSOURCE: Scopus\n\n"
                 "NASA: TEA\n(2011) Rest\n\nABSTRACT: [No abstract available]\n"),
            "2-s2.0-85=Cold coffee\nIt is cold."
            R"({"authors":["Reed A.","Lund B.C."],"year":"2010","date":"2010","keywords":["office","tea"],)"
            R"("journal":"Work, Rest","doi":"10.1/x"};2=NASA: TEA{"year":"2011","date":"2011","journal":"Rest"};)");
}

TEST_F(ReferencesTest, ReadsBibtex) {
  EXPECT_EQ(
      read("refs", R"(% From ann@example.org
@String{ w = "Work" }
@comment{jabref-meta: x;}
%@article{old, title = {Old}}
@ARTICLE{m10,
  Title = {{C}old {coffee}},
  author = "A M{\"u}ller and Lund, B and others",
  %note = {x},
  journal = W # {, Rest}, year = 2010, month = mar,
  funding_text 1 = {x}, doi = {10.1/x\_y},
  keywords = {office, hot drinks},
  abstract = {It is \emph{cold}
     and~stale.},
} @book(t, title = "Tea", author = {Ludwig van Beethoven and {Food and Drink Board}})
)"),
      paper("m10") + R"("article"};t=Tea{"authors":["van Beethoven, Ludwig","Food and Drink Board"],"type":"book"};)");
  EXPECT_EQ(notes_.find("braces"), std::string::npos);
}

TEST_F(ReferencesTest, ABraceLeftOpenCostsNoOtherEntry) {
  EXPECT_EQ(read("a.bib", "\n@misc{a,\n title = {One {two},\n year = {2010},\n}\n@misc{b, title = {Three}}"),
            R"(a=One two{"year":"2010","date":"2010","type":"misc"};b=Three{"type":"misc"};)");
  EXPECT_THAT(notes_, HasSubstr("a.bib, line 2: the entry's braces"));
}

TEST_F(ReferencesTest, StringsOfStringsStaySmall) {
  std::string bib = "@string{s = {laugh}}\n";
  for (int i = 0; i < 60; ++i) bib += "@string{s = s # s}\n";
  EXPECT_LT(read("a.bib", bib + "@misc{a, title = s}").size(), 5000);
}

TEST(Latex, GivesWhatIsPrinted) {
  EXPECT_EQ(latex_to_text(R"(Erd\H{o}s, {\v S}koda, Fran\c cois, na\"{\i}ve, \'Etat, Stra\ss e, {\L}\'od\'{z})"),
            "Erdős, Škoda, François, naïve, État, Straße, Łódź");
  EXPECT_EQ(latex_to_text(R"(CO$_2$ and $\alpha$-waves~\cite{x} in \LaTeX{} \& hy\-phens, 5\% or 5%--``so'')"),
            "CO2 and α-waves in LaTeX & hyphens, 5% or 5%–“so”");
  EXPECT_EQ(latex_to_text(R"({\it E. coli} costs $5, \textbf{net}\\x_y\)"), "E. coli costs $5, net x_y");
}

}  // namespace
}  // namespace topicsmith::test
