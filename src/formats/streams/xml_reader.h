#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/formats/streams/source.h"

struct XML_ParserStruct;

namespace topicsmith {

inline constexpr int kMaxXmlDepth = 1000;
inline constexpr std::size_t kMaxXmlTagBytes = std::size_t{16} << 20;

/// A start tag. Names are without their prefixes, since each program chooses its own.
struct XmlTag {
  std::string_view name;
  const char** attributes;  // name, value, name, value, null

  /// Empty if there is none.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
  /// The same among those that have a prefix, as `r:id` has beside `id`.
  [[nodiscard]] std::string_view prefixed(std::string_view attribute) const;
};

/// What it is given lasts only for the call. It may throw.
class XmlHandler {
 public:
  virtual ~XmlHandler() = default;

  virtual void open(const XmlTag& tag) = 0;
  virtual void close(std::string_view /*name*/) {}
  /// UTF-8. One run of text may come in several pieces.
  virtual void text(std::string_view /*piece*/) {}
};

/// Streams XML through Expat. A file that declares entities is refused, so none can expand or name another file.
/// Every fault is an UnreadableFile.
class XmlReader {
 public:
  XmlReader(const Source& source, XmlHandler& handler);
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;
  ~XmlReader();

  /// Gives the handler the next kPieceBytes of the file. False once all has been given.
  bool read_some();

 private:
  template <class Step>
  static void guarded(void* reader, const Step& step);

  std::string name_;
  std::unique_ptr<ByteStream> bytes_;
  XmlHandler& handler_;
  XML_ParserStruct* parser_;
  std::exception_ptr failure_;    // it must not pass through C code
  std::size_t silent_bytes_ = 0;  // since the last event
  int depth_ = 0;
  bool ended_ = false;
};

void read_xml(const Source& source, XmlHandler& handler);
/// For a file whose start tags say all.
void for_each_xml_tag(const Source& source, const std::function<void(const XmlTag&)>& visit);

}  // namespace topicsmith
