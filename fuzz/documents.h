#pragma once

#include <string>
#include <vector>

#include "../tests/support/workbooks.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith::fuzz {

/// The bytes as a zip themselves, and as every part of a file of each kind, since few changes to a zip pass its
/// checksums.
inline std::vector<Source> documents_of(const std::string& bytes) {
  const auto office = [&](const std::string& folder) {
    return test::plain_zip(
        {{"[Content_Types].xml", ""},
         {"_rels/.rels", "<Relationship Type='x/officeDocument' Target='" + folder + "/a'/>"},
         {folder + "/_rels/a.rels",
          "<r><Relationship Id='a' Type='x/footnotes' Target='a'/><Relationship Type='x/styles' Target='a'/></r>"},
         {folder + "/a", bytes}});
  };
  return {memory_source("a.docx", bytes), memory_source("b.docx", office("word")),
          memory_source("c.pptx", office("ppt")), memory_source("d.odt", test::plain_zip({{"content.xml", bytes}})),
          memory_source("e.epub",
                        test::plain_zip({{"META-INF/container.xml", "<rootfile full-path='a'/>"}, {"a", bytes}}))};
}

inline std::vector<std::string> document_seeds() {
  const std::string word =
      "<d><p><pStyle val='Title'/><r><t>T</t></r></p><p><r><fldChar fldCharType='begin'/><vanish/></r><r><fldChar "
      "fldCharType='end'/><t>a</t><footnoteReference id='1'/><AlternateContent><txbxContent><p><t>b</t></p>"
      "</txbxContent><Fallback/></AlternateContent></r><del/></p><footnote id='1'><t>c</t></footnote>"
      "<relIds dm='a'/><altChunk id='a'/></d>";
  const std::vector<Source> files = documents_of(word);
  return {word,
          std::string(files[1].open()->next().value_or("")),
          "<d><sldId r:id='a'/><sp><ph type='title'/><p><t>T</t></p></sp><sp><ph type='ftr'/><fld/></sp></d>",
          ("<d><style name='s'><text-properties display='none'/></style><page/><h>T</h><p>a<s/><note><p>b</p></note>"
           "<frame class='title'><p style-name='s'>c</p></frame></p></d>"),
          "<d><title>T</title><item id='a' href='./%61#b' media-type='html'/><itemref idref='a'/>é</d>",
          "Head 1\nAn infra-\nstructure, ﬁne.\nii\n\fHead 2\n中\n文 well\u00AD\nknown-\n- 2 -\n\f\fend\n\f"};
}

}  // namespace topicsmith::fuzz
