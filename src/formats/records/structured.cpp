#include "topicsmith/formats/records/structured.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

using TextLineList = std::span<const std::string_view>;  // trimmed, and none blank

bool share_is(TextLineList lines, double least, bool (*holds)(std::string_view)) {
  const auto count = static_cast<double>(std::ranges::count_if(lines, holds));
  return (count >= 2 || lines.size() == 1) && count >= least * static_cast<double>(lines.size());
}

bool is_only_markup(std::string_view line) { return line.starts_with('<') && line.find('>') == line.size() - 1; }

bool opens_as_html(TextLineList lines) {
  const std::string tag = ascii_lower(lines[0].substr(0, lines[0].find_first_of(" >")));
  return is_one_of(tag,
                   "<p <div <span <a <b <i <s <em <strong <br <br/ <img <h1 <h2 <h3 <ul <li <table <body <head <meta "
                   "<link <script <style <title <article <section");
}

/// A line of text with tags in it is a document like any other.
bool is_html_fragment(TextLineList lines) { return opens_as_html(lines) && share_is(lines, 0.2, is_only_markup); }

bool is_xml(TextLineList lines) {
  if (!lines[0].starts_with('<') || opens_as_html(lines)) return false;
  const std::string end = "</" + std::string(lines[0].substr(1, lines[0].find_first_of(" >") - 1)) + ">";
  const auto closes = [](std::string_view line) {
    return line.starts_with('<') && line.ends_with('>') &&
           (line.find("</") != std::string_view::npos || line.ends_with("/>"));
  };
  return lines.back().ends_with(end) || share_is(lines, 0.3, closes) ||
         std::ranges::count(lines, std::string_view(end)) > 0;
}

bool is_subtitles(TextLineList lines) {
  return share_is(lines, 0.1, [](std::string_view line) {
    const bool has_times = line.find(" --> ") != std::string_view::npos ||
                           (std::ranges::count(line, ':') == 4 && line.find(',') != std::string_view::npos);
    return has_times && line.substr(0, 20).find_first_not_of("0123456789:.,-> ") == std::string_view::npos;
  });
}

/// With comments, bare keys or Python's quotation marks, or lists of lists.
bool is_like_json(TextLineList lines) {
  const auto opens = [](std::string_view line) { return line.find_first_of("[{") == 0 || line.ends_with('{'); };
  return std::ranges::any_of(lines, opens) && share_is(lines, 0.3, [](std::string_view line) {
           const std::string_view inner = trim(line, "[]{}(),; ");
           const bool has_key = inner.find_first_of("\"'") == 0 &&
                                inner.substr(std::min(inner.find(inner[0], 1), inner.size() - 1) + 1).starts_with(':');
           const bool is_list =
               line.starts_with('[') && trim(line, ",").ends_with(']') && inner.find("\", ") != std::string_view::npos;
           return inner.empty() || has_key || is_list;
         });
}

bool is_pubmed_abstracts(TextLineList lines) {
  const auto has_id = [](std::string_view line) { return line.find("PMID: ") != std::string_view::npos; };
  return (lines[0].starts_with("1. ") || lines[0].starts_with("1: ")) && std::ranges::any_of(lines, has_id) &&
         !has_id(lines[0]);
}

/// As in "review/text: …", "name = …", "TI  …" or ".W"; empty if the line has none.
std::string_view tag_of(std::string_view line) {
  if (line.starts_with("- ")) line.remove_prefix(2);
  const std::string_view first = line.substr(0, line.find_first_of(" \t"));
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (first.size() == 2 && is_capital(first[1]) &&
      (first[0] == '.' || first[0] == '%' || line.substr(2).starts_with("  ")))
    return first;
  const std::string_view name = line.substr(0, line.substr(0, 40).find_first_of(":="));
  return name.size() < line.size() && split(name).size() <= 3 && !line.substr(name.size()).starts_with("://") ? name
                                                                                                              : "";
}

/// Three or more tags come round in the same order, and many have only a word or two. Speakers in a transcript do
/// neither.
bool is_tagged_records(TextLineList lines) {
  struct Tag {
    std::string_view follower;
    std::size_t count = 0;
  };
  std::map<std::string_view, Tag> tags;
  std::string_view last;
  std::size_t tagged = 0;
  std::size_t in_order = 0;
  std::size_t brief = 0;
  std::size_t most = 0;
  for (const std::string_view line : lines) {
    const std::string_view tag = tag_of(line);
    if (tag.empty() || tag == last) continue;
    ++tagged;
    most = std::max(most, ++tags[tag].count);
    brief += static_cast<std::size_t>(split(line).size() <= split(tag).size() + 3 &&
                                      line.find_last_of(".?!") != line.size() - 1);
    in_order += static_cast<std::size_t>(std::exchange(tags[last].follower, tag) == tag);
    last = tag;
  }
  std::size_t usual = 0;  // lines with a tag that most records have
  for (const auto& [name, tag] : tags) usual += 4 * tag.count >= 3 * most ? tag.count : 0;
  const bool have_long_values = last.size() == 2 && last.starts_with('.');
  return most >= 3 && usual > 2 * most && 2 * usual >= tagged && tagged * (have_long_values ? 10 : 2) >= lines.size() &&
         4 * (in_order + tags.size()) >= 3 * tagged + tags.size() && 4 * brief >= tagged;
}

struct Structure {
  std::string_view name;
  std::string_view extensions;
  std::string_view openings;  // between bars
  bool (*test)(TextLineList);
  std::string_view advice;
};

constexpr std::string_view kMakeTable = "Convert it to CSV or JSON Lines, with a row for each document";

constexpr auto kStructures = std::to_array<Structure>({
    {"HTML", "", "", is_html_fragment, "Give it the ending .html"},
    {"XML", "xml sgm sgml rss atom tei", "<?xml|<!DOCTYPE ", is_xml,
     "Convert it to CSV or JSON Lines: pandas.read_xml(FILE, xpath='//RECORD').to_json(OUT, orient='records', "
     "lines=True). PubMed and EndNote also export their own text or RIS, which are read"},
    {"a kind of subtitles", "ass ssa", "[Script Info]", is_subtitles,
     "Save them as .srt, or convert them: ffmpeg -i FILE FILE.srt"},
    {"a vCard or calendar file", "vcf ics", "BEGIN:VCARD|BEGIN:VCALENDAR", nullptr, "Export it again as CSV"},
    {"LaTeX", "tex", "\\documentclass", nullptr, "Convert it to text: pandoc FILE -t plain -o FILE.txt"},
    {"a dump of SQL", "sql", "-- MySQL dump|-- MariaDB dump|CREATE TABLE |INSERT INTO |PRAGMA ", nullptr,
     "Load it, and export the table as CSV"},
    {"a WARC archive", "warc wet", "WARC/1.", nullptr, "Unpack its pages into a folder"},
    {"Weka's ARFF", "arff", "@relation |@RELATION ", nullptr, kMakeTable},
    {"YAML or TOML", "yaml yml toml", "%YAML", nullptr, kMakeTable},
    {"PubMed's text for reading", "", "", is_pubmed_abstracts, "Save the results again with the format PubMed"},
    {"code, or data that is not quite JSON", "js json5 jsonc", "", is_like_json,
     "Save it as JSON, with an object for each document, double quotation marks and no comments"},
    {"a list of records with a tag on each line", "", "", is_tagged_records, kMakeTable},
});

}  // namespace

void refuse_if_structured(const FileStart& start) {
  std::vector<std::string_view> lines;
  for (const std::string_view line : split(start.trimmed, "\r\n")) {
    if (lines.size() < 400 && !trim(line).empty()) lines.push_back(trim(line));
  }
  if (lines.empty()) return;
  const std::string extension = start.file.extension();
  const auto opens_so = [&](std::string_view opening) { return lines[0].starts_with(opening); };
  const auto* found = std::ranges::find_if(kStructures, [&](const Structure& structure) {
    return is_one_of(extension, structure.extensions) || std::ranges::any_of(split(structure.openings, "|"), opens_so);
  });
  if (found == kStructures.end())
    found = std::ranges::find_if(
        kStructures, [&](const Structure& structure) { return structure.test != nullptr && structure.test(lines); });
  if (found == kStructures.end()) return;
  throw InputError({start.file.name},
                   fmt::format("this is {}, which cannot be read. {}. If each line is a document all the same, add "
                               "‹format=lines›; if the file is one, ‹format=text›",
                               found->name, found->advice));
}

}  // namespace topicsmith
