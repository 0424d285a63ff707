#pragma once

#include <zlib.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace topicsmith::test {

/// Without compression.
inline std::string plain_zip(const std::map<std::string, std::string>& members) {
  const auto number = [](std::size_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
  };
  std::string zip;
  std::string list;
  for (const auto& [name, bytes] : members) {
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    std::string header = number(20, 2) + number(0, 8) + number(checksum, 4);
    header.append(number(bytes.size(), 4)).append(number(bytes.size(), 4)).append(number(name.size(), 4));
    list.append("PK\1\2").append(number(20, 2)).append(header).append(10, '\0').append(number(zip.size(), 4)) += name;
    zip.append("PK\3\4").append(header).append(name).append(bytes);
  }
  const std::string count = number(members.size(), 2);
  return zip + list + "PK\5\6" + number(0, 4) + count + count + number(list.size(), 4) + number(zip.size(), 4) +
         number(0, 2);
}

/// Each part is what stands within its root element.
struct ExcelParts {
  struct Sheet {
    std::string xml;
    std::string attributes = R"(name="Sheet")";
  };

  std::vector<Sheet> sheets;
  std::string strings;
  std::string styles;
  std::string properties;

  [[nodiscard]] std::string zip() const {
    const auto relation = [](const std::string& id, const std::string& type, const std::string& target) {
      return "<Relationship Id='" + id + "' Type='x/" + type + "' Target='" + target + "'/>";
    };
    std::map<std::string, std::string> members{
        {"[Content_Types].xml", "<Types/>"},
        {"_rels/.rels", "<r>" + relation("w", "officeDocument", "xl/workbook.xml") + "</r>"},
        {"xl/strings.xml", "<sst>" + strings + "</sst>"},
        {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"}};
    std::string book = "<workbook xmlns:r='r'><workbookPr " + properties + "/>";
    std::string relations = relation("s", "sharedStrings", "strings.xml") + relation("t", "styles", "/xl/styles.xml");
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      const std::string id = std::to_string(i);
      book.append("<sheet r:id='").append(id).append("' ").append(sheets[i].attributes).append("/>");
      relations += relation(id, "worksheet", id);
      members["xl/" + id] = "<worksheet>" + sheets[i].xml + "</worksheet>";
    }
    members["xl/workbook.xml"] = book + "</workbook>";
    members["xl/_rels/workbook.xml.rels"] = "<r>" + relations + "</r>";
    return plain_zip(members);
  }
};

inline std::string open_sheet_zip(const std::string& content) {
  return plain_zip({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                    {"META-INF/manifest.xml", "<manifest/>"},
                    {"content.xml", "<document-content>" + content + "</document-content>"}});
}

}  // namespace topicsmith::test
