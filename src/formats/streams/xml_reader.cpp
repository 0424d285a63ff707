#include "topicsmith/formats/streams/xml_reader.h"

#include <expat.h>
#include <fmt/core.h>

#include <new>

#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {
namespace {

std::string_view without_prefix(const char* name) {
  const char* end = name;
  for (; *end != '\0'; ++end) {
    if (*end == ':') name = end + 1;
  }
  return {name, end};
}

}  // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (without_prefix(pair[0]) == attribute) return pair[1];
  }
  return "";
}

std::string_view XmlTag::prefixed(std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (without_prefix(pair[0]) == attribute && pair[0] != attribute) return pair[1];
  }
  return "";
}

template <class Step>
void XmlReader::guarded(void* reader, const Step& step) {
  auto& self = *static_cast<XmlReader*>(reader);
  if (self.failure_) return;  // a few events may follow the stop
  self.silent_bytes_ = 0;
  try {
    step(self);
  } catch (...) {
    self.failure_ = std::current_exception();
    XML_StopParser(self.parser_, XML_FALSE);
  }
}

XmlReader::XmlReader(const Source& source, XmlHandler& handler)
    : name_(source.name), bytes_(source.open()), handler_(handler), parser_(XML_ParserCreate(nullptr)) {
  if (parser_ == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser_, this);
  XML_SetStartElementHandler(parser_, [](void* reader, const char* name, const char** attributes) {
    guarded(reader, [&](XmlReader& self) {
      if (++self.depth_ > kMaxXmlDepth) {
        throw UnreadableFile({self.name_}, "too large", "its elements are nested more than 1,000 deep");
      }
      self.handler_.open({without_prefix(name), attributes});
    });
  });
  XML_SetEndElementHandler(parser_, [](void* reader, const char* name) {
    guarded(reader, [&](XmlReader& self) {
      --self.depth_;
      self.handler_.close(without_prefix(name));
    });
  });
  XML_SetCharacterDataHandler(parser_, [](void* reader, const char* text, int size) {
    guarded(reader, [&](XmlReader& self) { self.handler_.text({text, static_cast<std::size_t>(size)}); });
  });
  // Entities and default attributes, which both multiply the text, can be declared only in the internal subset.
  XML_SetStartDoctypeDeclHandler(parser_, [](void* reader, const char*, const char*, const char*, int has_subset) {
    guarded(reader, [&](const XmlReader& self) {
      if (has_subset != 0) throw UnreadableFile({self.name_}, "damaged", "it declares entities, which are never read");
    });
  });
}

XmlReader::~XmlReader() { XML_ParserFree(parser_); }

bool XmlReader::read_some() {
  if (ended_) return false;
  const std::string_view piece = bytes_->next().value_or("");
  ended_ = piece.empty();
  silent_bytes_ += piece.size();
  const XML_Status status = XML_Parse(parser_, piece.data(), static_cast<int>(piece.size()), ended_ ? 1 : 0);
  if (failure_) std::rethrow_exception(failure_);
  if (status != XML_STATUS_OK)
    refuse_damaged(name_, fmt::format("XML: {}", XML_ErrorString(XML_GetErrorCode(parser_))));
  // Expat scans an unfinished tag again with each piece.
  if (silent_bytes_ > kMaxXmlTagBytes) throw UnreadableFile({name_}, "too large", "a tag is over the limit of 16 MB");
  return true;
}

void read_xml(const Source& source, XmlHandler& handler) {
  for (XmlReader reader(source, handler); reader.read_some();) {
  }
}

void for_each_xml_tag(const Source& source, const std::function<void(const XmlTag&)>& visit) {
  struct Tags : XmlHandler {
    void open(const XmlTag& tag) override { visit(tag); }
    std::function<void(const XmlTag&)> visit;
  } tags;
  tags.visit = visit;
  read_xml(source, tags);
}

}  // namespace topicsmith
