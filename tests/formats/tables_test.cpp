#include "support/inputs.h"
#include "support/properties.h"
#include "topicsmith/formats/model_reader.h"
#include "topicsmith/formats/tables/cell_lists.h"
#include "topicsmith/formats/tables/csv_reader.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith::test {
namespace {

TEST_F(InputTest, GivesOneResultHoweverATableWasSaved) {
  const std::string clean = "a=One, \"two\"\n5\" three{tags/x:1}{tags/y z:1}{\"tags\":[\"x\",\"y z\"]};b=;";
  const std::string text = R"("One, ""two""
5"" three")";
  for (const std::string& table : std::vector<std::string>{
           "id,text,tags\na," + text + ",\"['x', 'y z']\"\nb,,\n",
           "\uFEFF\"ID\";\" Text \";TAGS\r\na;\"One, \"\"two\"\"\r\n5\"\" three\";x|y z\r\n;;\r\n\r\nb;;\r\n",
           "sep=|\nid|text|tags\na|" + text + "|x; y z\nb||",
           "Posts of May,,\nSource:,CRM,\n,,\nid,text,tags\na," + text + ",\"x, y z\"\nb,,\nTotal,,2\n",
           ",id,text,tags\n0,a," + text + ",\"[\"\"x\"\",\"\"y z\"\"]\"\n1,b,,\n",
           "\ttext\ttags\na\t" + text + "\t['x' 'y z']\nb\t\t\n",
           "id,text,tags,,\ra," + text + ",x|y z,,\rid,text,tags,,\rb,,,,\r",
       }) {
    for (const char* name : {"a.csv", "unnamed"})
      EXPECT_EQ(read(name, table, {.fields = {.modalities = {"tags"}}}), clean) << table;
  }
}

TEST_F(InputTest, TakesStrayQuotationMarksAsText) {
  EXPECT_EQ(read("a.csv", "id,text\na,a 5\" disk\nb,fine"), "a=a 5\" disk;b=fine;");
  EXPECT_EQ(read("a.tsv", "id\ttext\na\t\"Hello\" she said\nb\t\"Open\nc\tx"), "a=\"Hello\" she said;b=\"Open;c=x;");
  EXPECT_EQ(read("a.csv", "text\none, two\n\"\"\n\nthree"), "1=one, two;2=;3=three;");
}

TEST_F(InputTest, RefusesRowsThatDoNotFit) {
  EXPECT_THAT(error("a.csv", "id,text\na,x\nb,one, two\n"), HasSubstr("line 3: the row has 3 cells and the header 2"));
  EXPECT_THAT(error("a.csv", "id,text\na,x\nand more\n"), HasSubstr("line 3: the row has 1 cell"));
  EXPECT_THAT(error("a.csv", "id,text\na,\"x\nb,y\n"), HasSubstr("line 2: a quotation mark opens a cell that never"));
  EXPECT_THAT(error("a.csv", "id,text\na,\"x\" y\nb,z\n"), HasSubstr("‹quotes=false›"));
  EXPECT_EQ(read("a.csv", "id,text\na,\"x\" y\n", {.quotes = false}), "a=\"x\" y;");
  EXPECT_THAT(error("a.csv", "text,Text\nx,y\n"), HasSubstr("two columns are named 'text'"));
}

TEST_F(InputTest, FindsTheProseOrAsks) {
  EXPECT_EQ(read("a.csv", "n,Story\n1,It was a long day"), R"(1=It was a long day{"n":"1"};)");
  EXPECT_THAT(notes_, HasSubstr("the prose is read from 'story'"));
  EXPECT_THAT(error("a.csv", "q,a\nWhat kind of day was it,It was a long day"),
              HasSubstr("are q, a; name one or more with ‹text›"));
  const std::string headless = "1,It was a long day\n2,And then a short night";
  EXPECT_THAT(error("a.csv", headless), HasSubstr("‹header=false›"));
  EXPECT_EQ(read("a.csv", headless, {.fields = {.id = "1"}, .header = false}),
            "1=It was a long day;2=And then a short night;");
}

TEST_F(InputTest, TellsTheHeaderFromTitlesAndData) {
  const std::string prose = "It was a long day";
  for (const std::string& top :
       std::vector<std::string>{"id,What the guest wrote\n", "Report,March 2024\nid,review\n"}) {
    for (const char* name : {"a.csv", "a.txt"})
      EXPECT_EQ(read(name, std::string(top).append("a,").append(prose)), "a=" + prose + ";");
  }
  EXPECT_THAT(read("a.csv", "id,review,\na," + prose + ",x\nb,y,x"), testing::StartsWith("a=" + prose));
  EXPECT_THAT(read("a.csv", "Type,Message\ntext,hi there\ntext,bye"), testing::StartsWith("1=hi there"));
  EXPECT_THAT(read("a.csv", "Time,Tell us about the best part of your stay\n1/2/24," + prose),
              testing::StartsWith("1=" + prose));
  EXPECT_THAT(error("a.csv", "ham,Ok then\nham," + prose), HasSubstr("‹header=false›"));
  EXPECT_THAT(error("a.txt", "0\t" + prose + "\tpos\n1\t" + prose + "\tneg\n2\tx\tneg"), HasSubstr("‹header=false›"));
  EXPECT_THAT(error("a.csv", "id,text,label\n1,first part\nsecond part,x"), HasSubstr("line 3: the row has 2 cells"));
  EXPECT_THAT(error("a.json", R"({"text": ["a", "b"]})"), HasSubstr("orient='records'"));
}

TEST_F(InputTest, AsksWhetherACommaDividesNames) {
  const std::string table = "text,by\nx,\"Orr, J.\"";
  EXPECT_THAT(error("a.csv", table, {.fields = {.modalities = {"by"}}}), HasSubstr("‹list_separator=none›"));
  EXPECT_THAT(read("a.csv", table, {.fields = {.modalities = {"by"}}, .list_separator = ""}),
              HasSubstr("{by/Orr, J.:1}"));
}

TEST(Dates, ReadsTheUsualSpellings) {
  for (const char* text :
       {"2024-03-21", "2024-03-21T23:10:00-05:00", "2024/3/21 9:05", "20240321", "20240321103000",
        "21-MAR-2024 15:01:01.79", "March 21st, 2024", "Thu, 21 Mar 2024 10:00:00 GMT", "21 марта 2024 г.",
        "Thu Mar 21 10:00:00 +0000 2024", "Thu Mar 21 10:00:00 2024", "1711015200", "1711015200000", "45372.5"}) {
    EXPECT_EQ(parse_date(text), (DateReadings{2024'03'21, 2024'03'21})) << text;
  }
  EXPECT_EQ(parse_date("3/21/24 3:04 PM"), (DateReadings{0, 2024'03'21}));
  EXPECT_EQ(parse_date("01/02/2024"), (DateReadings{2024'02'01, 2024'01'02}));
  EXPECT_EQ(iso_date(parse_date("Sept 1979").day_first), "1979-09");
  EXPECT_EQ(iso_date(parse_date("1979").day_first), "1979");
  for (const char* text : {"2023-02-29", "soon", "12", "2024-13", "1/2", "21-Mar", "240312", "010124"})
    EXPECT_EQ(parse_date(text), DateReadings{}) << text;
}

TEST_F(InputTest, SettlesTheOrderOfDatesByTheWholeColumn) {
  const InputOptions named{.fields = {.date = "date"}};
  const std::string start = "text,date\nx,01/02/2024\ny,n/a\n";
  read("a.csv", start + "z,01/13/2024", named);
  EXPECT_THAT(dates_, testing::ElementsAre(2024'01'02, 0, 2024'01'13));
  read("a.csv", "text,date\nx,01.02.24", named);
  EXPECT_THAT(dates_, testing::ElementsAre(2024'02'01));
  read("a.csv", "text,date\nx,01.02.2024\ny,01.13.2024", named);
  EXPECT_THAT(dates_, testing::ElementsAre(2024'01'02, 2024'01'13));
  read("a.csv", start, {.date_order = DateOrder::kDayFirst});
  EXPECT_THAT(dates_, testing::ElementsAre(2024'02'01, 0));
  read("a.csv", start);
  EXPECT_THAT(dates_, testing::Each(0));
  EXPECT_THAT(notes_, HasSubstr("‹date_order=dmy›"));
  EXPECT_THAT(error("a.csv", start, named), HasSubstr("line 2: '01/02/2024' may start with its day or its month"));
  EXPECT_THAT(error("a.csv", start + "z,13/1/2024\nw,1/13/2024", named), HasSubstr("Write them alike"));
  EXPECT_THAT(error("a.csv", start + "z,soon", named), HasSubstr("line 4: 'soon' is not a date"));
}

RC_GTEST_PROP(Dates, ReadBack, ()) {
  const Date date = *rc::gen::inRange(1000, 3000) * 10'000 + *rc::gen::inRange(1, 13) * 100 + *rc::gen::inRange(0, 29);
  RC_ASSERT(parse_date(iso_date(date)).month_first == date);
}

RC_GTEST_PROP(Csv, ReadsBack, ()) {
  const char delimiter = *rc::gen::element(',', ';', '\t');
  const auto cell = rc::gen::map(text_of({"a", "\"", ",", ";", "\t", "\n", " ", "я"}),
                                 [](const std::string& text) { return std::string(trim(text)); });
  const auto rows = *rc::gen::container<std::vector<std::vector<std::string>>>(
      3, rc::gen::container<std::vector<std::string>>(3, cell));
  CsvText csv(delimiter);
  std::vector<std::uint64_t> lines;
  for (const auto& row : rows) {
    lines.push_back(1 + std::ranges::count(csv.text(), '\n'));
    for (const std::string& text : row) csv.cell(text);
    csv.end_row();
  }
  Reading reading;
  CsvReader reader(memory_source("", csv.text()), reading, CsvDialect{delimiter});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const CsvLine read = reader.next().value();
    RC_ASSERT(read.cells == rows[i]);
    RC_ASSERT(read.place.line == lines[i]);
  }
  RC_ASSERT(!reader.next());
}

RC_GTEST_PROP(CellLists, ReadBack, ()) {
  const auto items =
      *rc::gen::container<std::vector<std::string>>(text_of({"a", "'", "\"", ",", "\\", "]", "\n", " ", "я"}));
  std::vector<std::string> quoted;
  for (const std::string& item : items) quoted.push_back(json_string(item));
  RC_ASSERT(parse_list_literal("[" + join(quoted) + "]").value() == items);
}

TEST(CsvText, QuotesAndDisarms) {
  CsvText csv;
  csv.cell("a,\"b\"\n").cell("=x").inert_cell(" =SUM(1,2)").inert_cell("a=b").numbers(std::vector{0.1F, 0.F}).end_row();
  EXPECT_EQ(csv.text(), "\"a,\"\"b\"\"\n\",=x,\"'=SUM(1,2)\",a=b,0.1,0\n");
}

TEST(PhiTable, ReadsEveryToolsLayout) {
  const auto read = [](const std::string& table) {
    Reading reading;
    const OutsideLevel level =
        read_outside_model({InputFormat::kModel, {memory_source("phi", table)}}, reading).levels.at(0);
    std::map<std::string, float> cells;
    for (const auto [row, topic, value] : level.phi.cells)
      cells[std::string(level.phi.tokens[row].key) + std::to_string(topic)] = value;
    return cells;
  };
  const std::map<std::string, float> expected{{"aa0", 0.5}, {"bb0", 2}, {"bb1", 1}, {"cc1", 3}};
  for (const char* table :
       {"modality,token,t1,t2\nm,aa,0.5,0\nm,bb,2,1\nm,cc,0,3", "token;class_id;x;y\naa;m;0,5;0\nbb;m;2;1\ncc;m;0;3",
        ",0,1\naa,0.5,0\nbb,2,1\ncc,0,3", ",x,y\n\"('m', 'aa')\",0.5,0\n\"('m', 'bb')\",2,1\n\"('m', 'cc')\",0,3",
        ",aa,bb,cc\n0,0.5,2,0\n1,0,1,3", "aa,bb,cc\n0.5,2,0\n0,1,3", ",aa,bb,cc\nsea,0.5,2,0\nsky,0,1,3",
        ",sea,sky\naa,0.5,0\nbb,2,1\ncc,0,3", "x,y,term\n0.5,0,aa\n2,1,bb\n0,3,cc",
        "topic,term,beta\n1,aa,0.5\n2,bb,1\n1,bb,2\n2,cc,3", "0\taa\t0.5\n0\tbb\t2\n1\tbb\t1\n1\tcc\t3"}) {
    EXPECT_EQ(read(table), expected) << table;
  }
  EXPECT_THAT(message_of<InputError>([&] { read("token,x\naa,-1"); }), HasSubstr("line 2: '-1' is not a weight"));
  EXPECT_THAT(message_of<InputError>([&] { read("aa,0.5\nbb,0.5"); }), HasSubstr("must name the topics"));
}

}  // namespace
}  // namespace topicsmith::test
