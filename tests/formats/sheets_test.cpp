#include "support/inputs.h"
#include "support/workbooks.h"
#include "topicsmith/formats/sheets/number_format.h"
#include "topicsmith/formats/trec.h"

namespace topicsmith::test {
namespace {

using Grid = std::vector<std::vector<std::string>>;

std::string excel_rows(const Grid& grid) {
  std::string xml;
  for (const auto& row : grid) {
    xml += "<row>";
    for (const std::string& cell : row) xml += "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
    xml += "</row>";
  }
  return xml;
}

std::string open_sheet_rows(const Grid& grid) {
  std::string xml;
  for (const auto& row : grid) {
    xml += "<table-row>";
    for (const std::string& cell : row) xml += "<table-cell><p>" + cell + "</p></table-cell>";
    xml += "</table-row>";
  }
  return xml;
}

std::string open_table(const std::string& rows) { return open_sheet_zip("<table name='A'>" + rows + "</table>"); }

/// As "a|b;c;", with an empty row for each gap.
std::string cells_of(const std::string& bytes, SheetNumbers numbers = SheetNumbers::kShown) {
  Reading reading;
  Tables tables(memory_source("book", bytes), reading, numbers);
  std::string shown;
  for (TableLines* lines = tables.next(); const auto line = lines->next();) shown += join(line->cells, "|") + ";";
  return shown;
}

class SheetTest : public InputTest {
 protected:
  /// The grid must give the same as CSV, as Excel and as OpenDocument.
  void expect_alike(const Grid& grid, const std::string& expected, const std::string& note = "") {
    std::size_t width = 0;
    for (const auto& row : grid) width = std::max(width, row.size());
    std::string csv;
    for (auto row : grid) {
      row.resize(width);
      csv += join(row, ";") + "\n";
    }
    for (const auto& [name, bytes] : {std::pair("a.csv", csv),
                                      {"a.xlsx", ExcelParts{{{excel_rows(grid)}}}.zip()},
                                      {"a.ods", open_table(open_sheet_rows(grid))}}) {
      EXPECT_EQ(read(name, bytes), expected) << name;
      EXPECT_THAT(notes_, HasSubstr(note)) << name;
    }
  }
};

TEST(NumberFormat, GivesTheDigitsThatExcelShows) {
  for (const auto& [code, stored, shown] : std::vector<std::array<std::string, 3>>{
           {"General", "0.30000000000000004", "0.3"},
           {"General", "1.23456789012345E+15", "1234567890123450"},
           {"0.00E+00", "123456789012", "123456789012"},
           {"0.00", "2.675", "2.68"},
           {"0.00", "-0.001", "0.00"},
           {"0.0#", "3", "3.0"},
           {"0", "2.5", "3"},
           {R"(_-* #,##0.00\ [$€-407]_-;[Red]\-0.0)", "-1138.409", "-1138.41"},
           {R"(0.0" days")", "4", "4.0"},
           {R"(#,##0,"k")", "12500", "12500"},
           {"0.0%", "0.125", "12.5%"},
           {"00000", "742", "00742"},
           {R"("A-"00\-00)", "12345", "A-123-45"},
           {"d-mmm-yy", "45372.99", "2024-03-21"},
           {"[$-419]mmmm;@", "45372", "2024-03-21"},
           {"m/d/yy h:mm AM/PM", "45372.75", "2024-03-21 18:00:00"},
           {"yyyy-mm-dd", "59", "1900-02-28"},
           {"yyyy-mm-dd", "61", "1900-03-01"},
           {"mm:ss.0", "0.5", "12:00:00"},
           {"[hh]:mm:ss", "10.6320601851852", "255:10:10"},
       }) {
    EXPECT_EQ(NumberFormat(code).show(stored, false, SheetNumbers::kShown), shown) << code;
  }
  EXPECT_EQ(NumberFormat::built_in(14).show("43910", true, SheetNumbers::kShown), "2024-03-21");
  EXPECT_EQ(NumberFormat::built_in(31).show("45372", false, SheetNumbers::kShown), "2024-03-21");
  EXPECT_EQ(NumberFormat::built_in(2).show("0.004", false, SheetNumbers::kExact), "0.004");
}

TEST(Excel, ReadsEveryKindOfCell) {
  const ExcelParts book{
      .sheets = {{R"(<row r="2"><c r="B2" t="s"><v>1</v></c><c t="s"><v>0</v></c><c r="E2" s="1"><v>43910</v></c></row>
        <x:row r="3"><x:c t="str"><x:f>A1</x:f><x:v>ab</x:v></x:c><c t="b"><v>0</v></c><c t="e"><v>#DIV/0!</v></c>
        <c t="d"><v>2021-01-01T10:10:10.5Z</v></c><c s="2"><f t="shared"/><v>0.5</v></c>
        <c t="inlineStr"><v>old</v><is> <r><t>in</t></r> <r><t>line</t></r> </is></c></x:row>)"}},
      .strings = R"(<si><t>a_x000D_&#10;b _x005F_x0041_ _xD83D__xDE00_</t></si>
        <si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si>)",
      .styles = R"(<numFmts><numFmt numFmtId="164" formatCode="0%"/></numFmts><cellStyleXfs><xf/></cellStyleXfs>
        <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs>)",
      .properties = "date1904='1'"};
  EXPECT_EQ(cells_of(book.zip()),
            ";|東京|a\nb _x0041_ 😀||2024-03-21;ab|FALSE|#DIV/0!|2021-01-01 10:10:10|50%|inline;");
}

TEST(OpenSheet, ReadsEveryKindOfCell) {
  const std::string book = open_table(R"(<table-row number-rows-repeated="2">
      <table-cell number-columns-repeated="2"><annotation><p>no</p></annotation><p>a<s c="2"/><span>b</span></p><p>c</p>
      </table-cell><table-cell number-columns-repeated="16000"/></table-row>
    <table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="16384"/></table-row>
    <table-row><table-cell value-type="currency" value="1138.409"><p>1.138,41 €</p></table-cell>
      <table-cell value-type="percentage" value="0.125"><p>12,50 %</p></table-cell>
      <table-cell value-type="float" value="742"><p>00742</p></table-cell>
      <table-cell value-type="date" date-value="2024-03-01T00:00:00"><p>03/01/24</p></table-cell>
      <table-cell value-type="time" time-value="PT255H10M10.1S"/>
      <table-cell value-type="boolean" boolean-value="true"><p>WAHR</p></table-cell></table-row>)");
  EXPECT_EQ(cells_of(book), "a  b\nc|a  b\nc;a  b\nc|a  b\nc;;1138.41|12.50%|00742|2024-03-01|255:10:10|TRUE;");
  EXPECT_THAT(cells_of(book, SheetNumbers::kExact), HasSubstr(";1138.409|0.125|00742|"));
}

TEST(Sheets, GiveAMergedLabelToEachOfItsRows) {
  const std::string rows = excel_rows({{"East", "mergeCells"}, {"", "b"}, {"", ""}, {"", "c"}});
  EXPECT_EQ(cells_of(ExcelParts{{{rows + "<mergeCells><mergeCell ref='A1:A3'/></mergeCells>"}}}.zip()),
            "East|mergeCells;East|b;;|c;");
  EXPECT_EQ(cells_of(open_table(R"(<table-row><table-cell number-rows-spanned="2"><p>East</p></table-cell></table-row>
      <table-row><covered-table-cell><p>old</p></covered-table-cell><table-cell><p>b</p></table-cell></table-row>)")),
            "East;East|b;");
}

TEST_F(SheetTest, LeavesOutTitlesTotalsAndNotes) {
  expect_alike({{},
                {"", "Posts of May"},
                {},
                {"", "id", "text", "n"},
                {"", "a", "x", "1"},
                {},
                {"", "b"},
                {"", "id", "text", "n"},
                {"", "Grand Total", "", "$1,000"}},
               R"(a=x{"n":"1"};b=;)", "line 9 is left out as a row of totals");
  expect_alike({{"id", "text"}, {"a", "x"}, {"b", "y"}, {"c", "z"}, {}, {"Source: our survey"}, {"May 2024"}},
               "a=x;b=y;c=z;", "line 6 and any rows below it are left out");
  expect_alike({{"text", "n"}, {"Total", "1"}, {"y", "2"}, {"Total", "3"}}, R"(1=Total{"n":"1"};2=y{"n":"2"};)");
}

TEST_F(SheetTest, LeavesOutLowerHeaders) {
  const std::string plain = R"(1=x{"mass":"1"};2=y{"mass":"2"};)";
  expect_alike({{"text", "mass"}, {"", "kg"}, {"x", "1"}, {"y", "2"}}, plain,
               "line 2 is left out as more of the header");
  expect_alike({{"text", "mass"},
                {"Why?", "How heavy?"},
                {R"({"ImportId":"QID1"})", R"({"ImportId":"QID2"})"},
                {"x", "1"},
                {"y", "2"}},
               plain, "line 3 is left out");
  expect_alike({{"text", "EndDate"}, {"Why?", "End Date"}, {"x", "2024-01-02"}, {"y", "2024-01-03"}},
               R"(1=x{"enddate":"2024-01-02"};2=y{"enddate":"2024-01-03"};)");
  expect_alike({{"Respondent ID", "Likes", "", "text"},
                {"", "Tea", "Milk", "Open-Ended Response"},
                {"7", "Tea", "Milk", "x"},
                {"8", "", "Milk", "y"}},
               R"(1=x{"respondent id":"7","tea":"Tea","milk":"Milk"};2=y{"respondent id":"8","milk":"Milk"};)");
  // A first document with an odd value is no header.
  expect_alike({{"text"}, {"[deleted]"}, {"x"}}, "1=[deleted];2=x;");
  expect_alike({{"text", "mass"}, {"w", "heavy"}, {"x", "1"}, {"y", "2"}},
               R"(1=w{"mass":"heavy"};2=x{"mass":"1"};3=y{"mass":"2"};)");
  expect_alike({{"text", "mass"}, {"", "n/a"}, {"x", "1"}, {"y", "2"}},
               R"(1={"mass":"n/a"};2=x{"mass":"1"};3=y{"mass":"2"};)");
}

TEST_F(SheetTest, KeepsTheOrderOfManyRows) {
  Grid grid{{"id", "text"}};
  std::string expected;
  for (int row = 0; row < 3000; ++row) {
    grid.push_back({fmt::format("r{}", row), std::string(1000, static_cast<char>('a' + row % 26))});
    expected += grid.back()[0] + "=" + grid.back()[1] + ";";
  }
  EXPECT_TRUE(read("a.xlsx", ExcelParts{{{excel_rows(grid)}}}.zip()) == expected);
  grid[1500][0] = "r0";  // an error while the next rows are being read
  EXPECT_THAT(error("a.xlsx", ExcelParts{{{excel_rows(grid)}}}.zip()), HasSubstr("line 1501: the id 'r0'"));
}

TEST_F(SheetTest, AsksWhereThereIsNoHeader) {
  for (const Grid& grid : {Grid{{"2021-01-01"}, {"It was a long day"}}, Grid{{"A long day"}}}) {
    const std::string book = ExcelParts{{{excel_rows(grid)}}}.zip();
    EXPECT_THAT(error("a.xlsx", book), HasSubstr("‹header=false›"));
    EXPECT_THAT(read("a.xlsx", book, {.header = false}), testing::StartsWith("1=" + grid[0][0]));
  }
}

TEST_F(SheetTest, ChoosesAmongSheets) {
  const Grid may{{"text"}, {"x"}};
  const Grid june{{"text"}, {"y"}};
  const Grid hidden{{"text"}, {"secret"}};
  const Grid notes{{"Exported from the shop"}, {"in July"}};
  const std::string excel = ExcelParts{
      {{excel_rows(hidden), "name='Old' state='hidden'"},
       {excel_rows(notes), "name='Notes'"},
       {excel_rows(may), "name='May'"},
       {excel_rows(june),
        "name='June'"}}}.zip();
  const std::string open = open_sheet_zip(
      "<style name='h'><table-properties display='false'/></style><table name='Old' style-name='h'>" +
      open_sheet_rows(hidden) + "</table><table name='Notes'>" + open_sheet_rows(notes) + "</table><table name='May'>" +
      open_sheet_rows(may) + "</table><table name='June'>" + open_sheet_rows(june) + "</table>");
  for (const std::string& book : {excel, open}) {
    EXPECT_EQ(read("unnamed", book), "1=x;");
    EXPECT_THAT(notes_, HasSubstr("the sheet 'May' is read, and not 'Notes', 'June'"));
    EXPECT_EQ(read("a.xlsx", book, {.sheet = "june"}), "1=y;");
    EXPECT_EQ(read("a.xlsx", book, {.sheet = "3"}), "1=y;");
    EXPECT_EQ(read("a.xlsx", book, {.sheet = "Old"}), "1=secret;");
    EXPECT_THAT(read("a.xlsx", book, {.sheet = "*"}), testing::EndsWith(R"(2=x{"sheet":"May"};3=y{"sheet":"June"};)"));
    EXPECT_THAT(error("a.xlsx", book, {.sheet = "July"}), HasSubstr("Its sheets are 'Old', 'Notes', 'May', 'June'"));
  }
  EXPECT_THAT(error("a.csv", "text\nx", {.sheet = "May"}), HasSubstr("‹sheet› does not apply"));
}

TEST_F(SheetTest, NotesHiddenRowsAndFormulasWithoutValues) {
  const std::string rows =
      excel_rows({{"text", "n"}}) + "<row hidden='1'><c t='str'><v>x</v></c><c><f>1+1</f><v/></c></row>";
  EXPECT_EQ(read("a.xlsx", ExcelParts{{{rows}}}.zip()), "1=x;");
  EXPECT_THAT(notes_, HasSubstr("hidden and filtered rows are read too (1 row)"));
  EXPECT_THAT(notes_, HasSubstr("no value is saved for 1 formula"));
}

TEST_F(SheetTest, RefusesWhatExpandsOrIsDamaged) {
  const auto repeated = [](const char* rows, const char* columns) {
    return open_table(
        fmt::format("<table-row number-rows-repeated='{}'><table-cell number-columns-repeated='{}'><p>x</p>"
                    "</table-cell></table-row>",
                    rows, columns));
  };
  EXPECT_THAT(error("a.ods", repeated("1000000", "1000")), HasSubstr("past the limit"));
  EXPECT_THAT(error("a.ods", repeated("1", "1000000")), HasSubstr("16,384 columns"));
  const std::string book = ExcelParts{{{"<row><c t='s'><v>7</v></c></row>"}}}.zip();
  EXPECT_THAT(error("a.xlsx", book), HasSubstr("a text that is missing"));
  EXPECT_THAT(error("a.xlsx", book.substr(0, book.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(error("a.xls", "\xD0\xCF\x11\xE0"), HasSubstr("as .xlsx"));
  EXPECT_EQ(read("a.xlsx", "id,text\na,only named so"), "a=only named so;");
}

TEST(Judgements, AreToldByWholeCells) {
  const auto first = [](const std::string& bytes) {
    Reading reading;
    const TrecLine line = read_judgements(memory_source("j", bytes), reading).at(0);
    return fmt::format("{} {} {}", line.query, line.document, line.value);
  };
  EXPECT_EQ(first("upgrade 0 document7 2\n"), "upgrade document7 2");
  EXPECT_EQ(first("grade\t0\tdocument\t2\n"), "grade document 2");
  EXPECT_EQ(first("\"Query\";\"Document\";\"Grade\"\r\n#q;#d;1\r\n"), "q d 1");
  EXPECT_EQ(first(ExcelParts{{{excel_rows({{"query", "document", "grade"}, {"#q", "#d", "yes"}})}}}.zip()), "q d 1");
}

}  // namespace
}  // namespace topicsmith::test
