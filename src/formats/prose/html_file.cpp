#include "topicsmith/formats/prose/html_file.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/decoder.h"

namespace topicsmith {
namespace {

/// Without the comment at its start.
std::string_view after_comment(std::string_view html) {
  const std::size_t end = html.find("-->", 2);
  return end == std::string_view::npos ? "" : html.substr(end + 3);
}

/// By a <meta> or an XML declaration; empty if there is none.
std::string declared_encoding(std::string_view html) {
  const std::string lower = ascii_lower(html.substr(0, kPieceBytes));
  for (std::string_view rest = lower; rest.find('<') != std::string_view::npos;) {
    rest.remove_prefix(rest.find('<'));
    const std::string_view tag = rest.substr(0, rest.find_first_of("<>", 1));
    rest = tag.starts_with("<!--") ? after_comment(rest) : rest.substr(tag.size());
    if (!tag.starts_with("<meta") && !tag.starts_with("<?xml")) continue;
    const std::size_t key = tag.find(tag[1] == '?' ? "encoding" : "charset");
    if (key == std::string_view::npos) continue;
    const std::vector<std::string_view> words = split(tag.substr(key), "=\"' ;/?\t\r\n");
    if (words.size() > 1 && trim(tag.substr(key + words[0].size())).starts_with('=')) return std::string(words[1]);
  }
  return "";
}

}  // namespace

bool looks_like_html(std::string_view start) {
  const std::string lower = ascii_lower(start.substr(0, 2048));
  std::string_view rest = trim_spaces(lower);
  if (rest.starts_with("\uFEFF")) rest = trim(rest.substr(3));
  if (rest.starts_with("<?xml")) rest = trim(rest.substr(rest.find('>') + 1));
  while (rest.starts_with("<!--")) rest = trim(after_comment(rest));
  return rest.starts_with("<!doctype html") || rest.starts_with("<html") || rest.starts_with("<head>");
}

std::string decode_html(const Source& file, Reading& reading) {
  std::string html = ByteReader(file, reading).rest();
  Reading own = reading.aside();
  // A saved page often keeps the declaration of an encoding that it no longer has. ISO-2022-JP is ASCII with escapes.
  if (!own.options.encoding && (!is_valid_utf8(html) || html.find("\x1b$B") != std::string::npos)) {
    const std::string declared = browser_encoding(declared_encoding(html));
    if (declared != "utf-8") own.options.encoding = declared;
  }
  std::string text = read_text(memory_source(file.name, std::move(html)), own);
  for (std::string& note : own.notes) reading.note(std::move(note));
  return text;
}

Page read_html_file(const Source& file, std::string_view /*start*/, Reading& reading) {
  return read_html(decode_html(file, reading), {file.name});
}

}  // namespace topicsmith
