#include "topicsmith/formats/prose/running_heads.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kEdgeLines = 5;  // Word draws both the head and the foot before the text
constexpr std::size_t kLongestHead = 400;

/// Up to 39, which is enough for a preface, and takes few words for numbers.
std::optional<std::uint64_t> roman_number(std::string_view word) {
  static const auto units = split("i ii iii iv v vi vii viii ix");
  const std::size_t tens = std::min(word.find_first_not_of('x'), word.size());
  const auto unit = std::ranges::find(units, word.substr(tens));
  if (word.empty() || tens > 3 || (tens < word.size() && unit == units.end())) return std::nullopt;
  return 10 * tens + (tens == word.size() ? 0 : unit - units.begin() + 1);
}

/// What a line would share with its like on other pages: itself, and for each of its numbers, the rest of it with the
/// number's distance from the page's. Those start with \n, which no line has.
std::vector<std::string> head_keys(std::string_view line, std::size_t page) {
  if (line.size() > kLongestHead) return {};
  std::vector<std::string> keys{std::string(line)};
  const auto add = [&](std::string_view word, std::optional<std::uint64_t> number) {
    if (!number || *number > 99'999 || keys.size() > 12) return;
    const auto at = static_cast<std::size_t>(word.data() - line.data());
    const std::string rest = std::string(line.substr(0, at)).append(line.substr(at + word.size()));
    const bool is_bare = trim(rest, " -\u2013\u2014").empty();
    const auto distance = static_cast<std::int64_t>(*number) - static_cast<std::int64_t>(page + 1);
    keys.push_back("\n" + std::to_string(distance) + "\n" + (is_bare ? "" : std::string(trim(rest))));
  };
  for (std::size_t at = 0; (at = line.find_first_of("0123456789", at)) != std::string_view::npos;) {
    const std::string_view digits = line.substr(at, line.find_first_not_of("0123456789", at) - at);
    add(digits, parse_count(digits));
    at += digits.size();
  }
  for (const std::string_view word : {line.substr(0, line.find(' ')), line.substr(line.rfind(' ') + 1)}) {
    add(word, roman_number(word));
  }
  return keys;
}

class HeadFinder {
 public:
  explicit HeadFinder(std::span<const PageLines> pages) : pages_(pages) {
    for (std::size_t page = 0; page < pages.size(); ++page) {
      for (std::size_t line = 0; line < pages[page].size(); ++line) {
        if (is_at_edge(page, line)) add(page, pages[page][line]);
      }
    }
    for (std::size_t page = 0; page < pages.size(); ++page) {
      for (std::size_t line = 0; line < pages[page].size(); ++line) {
        const auto seen = is_at_edge(page, line) ? seen_.end() : seen_.find(pages[page][line]);
        if (seen != seen_.end()) ++seen->second.elsewhere;
      }
    }
    for (const auto& [key, seen] : seen_) {
      if (key.starts_with('\n') && seen.pages.size() > 2) numberings_.insert(numbering_of(key));
    }
  }

  /// The page's lines but for those that run, from each edge inwards.
  [[nodiscard]] std::span<const std::string> body(std::size_t page, bool only_numbers) const {
    const auto runs = [&](const std::string& line) {
      return std::ranges::any_of(head_keys(line, page),
                                 [&](const std::string& key) { return is_running(key, page, only_numbers); });
    };
    std::span<const std::string> lines = pages_[page];
    for (std::size_t i = 0; i < kEdgeLines && !lines.empty() && runs(lines.front()); ++i) lines = lines.subspan(1);
    for (std::size_t i = 0; i < kEdgeLines && !lines.empty() && runs(lines.back()); ++i) {
      lines = lines.first(lines.size() - 1);
    }
    if (only_numbers || lines.empty() || lines.size() < pages_[page].size()) return lines;
    // The head of a chapter of one page has no like, but it ends with the page's number.
    const std::vector<std::string> keys = head_keys(lines[0].substr(lines[0].rfind(' ') + 1), page);
    const bool is_head = keys.size() == 2 && keys[1].ends_with('\n') && numberings_.contains(keys[1]);
    return lines.subspan(is_head && page > 0 ? 1 : 0);
  }

 private:
  struct Seen {
    std::vector<std::size_t> pages;  // that have it at an edge
    std::size_t elsewhere = 0;       // times
  };

  static std::string numbering_of(const std::string& key) { return key.substr(0, key.rfind('\n') + 1); }

  [[nodiscard]] bool is_at_edge(std::size_t page, std::size_t line) const {
    return line < kEdgeLines || line + kEdgeLines >= pages_[page].size();
  }

  void add(std::size_t page, std::string_view line) {
    for (std::string& key : head_keys(line, page)) {
      std::vector<std::size_t>& found = seen_[std::move(key)].pages;
      if (found.empty() || found.back() != page) found.push_back(page);
    }
  }

  [[nodiscard]] bool is_running(const std::string& key, std::size_t page, bool only_numbers) const {
    // The page's own number needs no second page.
    if (key == "\n0\n" || key == "\n0\nPage" || key == "\n0\nPage  of " + std::to_string(pages_.size())) return true;
    const bool is_numbered = key.starts_with('\n');
    const auto& [found, elsewhere] = seen_.at(key);
    if (elsewhere >= found.size()) return false;  // a refrain
    if (found.size() < 2 || (only_numbers && !key.ends_with('\n'))) return false;
    if (key.ends_with('\n')) return true;
    // Left and right pages may differ, so the next of its like may be two pages on.
    const auto own = std::ranges::lower_bound(found, page);
    const bool follows = own != found.begin() && page - *(own - 1) <= 2;
    const bool leads = own + 1 < found.end() && *(own + 1) - page <= 2;
    if (is_numbered) return follows || leads;
    // A line of only a few pages may be the title of a chapter or of some slides, so it stays once.
    // So does one that stops before the end, as a slide's does while the slide is built up.
    const bool has_gaps = found.back() - found.front() >= found.size();
    const bool lasts = found.back() + (has_gaps ? 2 : 1) >= pages_.size() || 5 * found.size() >= 4 * pages_.size();
    if (!lasts && 3 * found.size() > pages_.size()) return follows;
    return 3 * found.size() > pages_.size() ? found.size() > 2 || pages_.size() <= 5 : follows && found.size() > 2;
  }

  std::span<const PageLines> pages_;
  std::map<std::string, Seen> seen_;  // by key
  std::set<std::string> numberings_;  // the distances of page numbers from their pages, as keys
};

std::size_t bytes_of(std::span<const std::string> lines) {
  std::size_t bytes = 0;
  for (const std::string& line : lines) bytes += line.size();
  return bytes;
}

}  // namespace

void remove_running_heads(std::span<PageLines> pages) {
  const HeadFinder finder(pages);
  std::size_t all = 0;
  std::size_t kept = 0;
  for (std::size_t page = 0; page < pages.size(); ++page) {
    all += bytes_of(pages[page]);
    kept += bytes_of(finder.body(page, false));
  }
  // Where little else is left, the pages are alike by nature, as forms and labels are.
  const bool only_numbers = 10 * kept < all;
  for (std::size_t page = 0; page < pages.size(); ++page) {
    const std::span<const std::string> body = finder.body(page, only_numbers);
    const auto first = body.data() - pages[page].data();
    pages[page].resize(first + body.size());
    pages[page].erase(pages[page].begin(), pages[page].begin() + first);
  }
}

}  // namespace topicsmith
