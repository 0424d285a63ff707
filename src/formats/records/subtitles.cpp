#include "topicsmith/formats/records/subtitles.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {
namespace {

/// "00:00:01,000 --> 00:00:02,000", or "0:00:01.000,0:00:02.000".
bool is_cue_times(std::string_view line) {
  const std::string_view times = line.substr(0, line.find_first_not_of("0123456789:.,-> "));
  return times.size() >= 20 &&
         (times.find("-->") != std::string_view::npos ||
          (times.size() == line.size() && std::ranges::count(times, ':') == 4 && std::ranges::count(times, ',') == 1));
}

/// Without the likes of <i>, <v Ann>, <00:00:01.500> and {\an8}.
std::string spoken_words(std::string_view line) {
  std::string words;
  while (!line.empty()) {
    const bool opens = (line.starts_with('<') && !line.starts_with("< ")) || line.starts_with("{\\");
    const std::size_t end = opens ? line.substr(0, 200).find(line[0] == '<' ? '>' : '}') : std::string_view::npos;
    if (end == std::string_view::npos) words += line[0];
    line.remove_prefix(end == std::string_view::npos ? 1 : end + 1);
  }
  return std::string(trim(words));
}

}  // namespace

bool looks_like_subtitles(std::string_view start) {
  if (start.starts_with("\uFEFF")) start.remove_prefix(3);
  const std::vector<std::string_view> lines = split(start.substr(0, 100), "\r\n");
  return start.starts_with("WEBVTT") || (lines.size() > 1 && parse_count(trim(lines[0])) && is_cue_times(lines[1]));
}

Page read_subtitles_file(const Source& file, std::string_view start, Reading& reading) {
  LineReader lines(file, reading);
  std::string text;
  std::string last;
  bool in_cue = false;
  bool has_cues = false;
  while (const auto line = lines.next()) {
    if (line->empty() || is_cue_times(*line)) {
      in_cue = !line->empty();
      has_cues = has_cues || in_cue;
    } else if (std::string words = in_cue ? spoken_words(*line) : ""; !words.empty() && words != last) {
      // Automatic captions roll, so that each cue starts with the last line of the one before.
      text.append(text.empty() ? "" : "\n").append(words);
      last = std::move(words);
    }
    if (text.size() > kMaxItemBytes)
      throw UnreadableFile({file.name}, "too large", "its text is over the limit of 256 MB");
  }
  if (!has_cues && start.size() > 100) refuse_damaged(file.name, "it has none of the times that subtitles have");
  return {"", std::move(text)};
}

}  // namespace topicsmith
