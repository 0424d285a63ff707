#pragma once

#include <string>
#include <vector>

#include "../tests/support/workbooks.h"

namespace topicsmith::fuzz {

/// The bytes are an Excel file's sheet, strings and styles between bars, and also an OpenDocument file's content.
inline std::vector<std::string> workbooks_of(const std::string& bytes) {
  std::vector<std::string> parts(1);
  for (const char c : bytes) {
    if (c == '|') {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  parts.resize(3);
  return {test::ExcelParts{{{parts[0]}, {parts[0]}}, parts[1], parts[2]}.zip(), test::open_sheet_zip(bytes)};
}

inline std::vector<std::string> workbook_seeds() {
  return {
      R"x(<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>date</t></is></c></row><row hidden="1">
<c r="B3" t="str"><f/><v>a_x000D_</v></c><c s="1"><v>45372.5</v></c><c s="2"><v>1.25</v></c><c t="d"><v>2021-01-01T10:10</v>
</c><c t="b"><v>1</v></c></row><mergeCells><mergeCell ref="B3:B4"/></mergeCells>|<si><r><t>text</t></r><rPh/></si>|<numFmts>
<numFmt numFmtId="164" formatCode='[Red]"a"\-0.0#%_ ;[h]'/></numFmts><cellXfs><xf/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs>)x",
      R"x(<style name="h"><table-properties display="false"/></style><table name="A"><table-row><table-cell><p>text</p>
</table-cell></table-row><table-row number-rows-repeated="2"><table-cell number-rows-spanned="2"><p>a<s c="2"/></p></table-cell>
<covered-table-cell/><table-cell number-columns-repeated="2" value-type="percentage" value="0.5"><p>50,0%</p></table-cell>
<table-cell value-type="time" time-value="PT1H2M3S"/><table-cell value-type="date" date-value="2024-03-01T00:00:00"/>
</table-row></table><table name="B" style-name="h"/>)x"};
}

}  // namespace topicsmith::fuzz
