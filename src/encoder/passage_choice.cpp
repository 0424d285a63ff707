#include "topicsmith/encoder/passage_choice.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

/// The tokens of a text from some byte on: all of them, or more than were asked for, or those of a few megabytes.
class TokenWindow {
 public:
  TokenWindow(std::string_view text, std::size_t begin, std::size_t wanted, const ModelTokenizer& tokenizer)
      : text_(text) {
    constexpr std::size_t kUnsure = 128;  // a word that is cut off may give this many more
    constexpr std::size_t kMostBytes = 1 << 20;
    for (std::size_t bytes = 6 * (wanted + kUnsure);; bytes *= 4) {
      const std::string_view part = utf8_prefix(text.substr(begin), bytes);
      tokens_ = tokenizer.tokenize(part);
      end_ = begin + part.size();
      if (end_ == text.size() || tokens_.size() > wanted + kUnsure || bytes >= kMostBytes) break;
    }
    for (ModelToken& token : tokens_) token.begin += static_cast<std::uint32_t>(begin);
  }

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] bool reaches_end() const { return end_ == text_.size(); }
  [[nodiscard]] std::size_t byte(std::size_t token) const { return token < size() ? tokens_[token].begin : end_; }

  /// The best token of `choices` to cut before, with `cost` for what the caller minds, in shares of a passage.
  [[nodiscard]] std::size_t best_cut(Range choices, FunctionRef<double(std::size_t)> cost) const {
    std::pair best(std::numeric_limits<double>::infinity(), choices.begin);
    for (std::size_t i = choices.begin; i < choices.end; ++i) best = std::min(best, {cost(i) + harm(i), i});
    return best.second;
  }

 private:
  /// Of a cut before a token: none after a sentence or a paragraph, some after a word, and much inside one.
  [[nodiscard]] double harm(std::size_t token) const {
    if (token >= size() || byte(token) == 0) return 0;
    if (token > 0 && byte(token - 1) == byte(token)) return 2;
    const std::size_t seen = std::min<std::size_t>(byte(token), 16);
    bool stop = false;
    bool space = false;
    int lines = 0;
    for_each_character(text_.substr(byte(token) - seen, seen), [&](std::string_view, UChar32 c) {
      if (u_isUWhiteSpace(c) != 0) {
        space = true;
        lines += c == '\n' ? 1 : 0;
      } else if (c != '"' && c != ')' && c != U'”' && c != U'»') {
        stop = u_hasBinaryProperty(c, UCHAR_S_TERM) != 0;
        space = stop && c >= 0x80;  // none follows 。
        lines = 0;
      }
    });
    if (!space) return 1;
    return stop || lines > 1 ? 0 : 0.25;
  }

  std::string_view text_;
  std::vector<ModelToken> tokens_;
  std::size_t end_ = 0;
};

double share_of(std::size_t a, std::size_t b, std::size_t passage) {
  return ratio(std::max(a, b) - std::min(a, b), passage);
}

std::vector<Range> cover_evenly(const TokenWindow& window, std::size_t passage) {
  std::vector<Range> passages;
  for (std::size_t first = 0; first < window.size();) {
    const std::size_t left = window.size() - first;
    const std::size_t parts = (left + passage - 1) / passage;
    const std::size_t even = (left + parts - 1) / parts;
    const auto cost = [&](std::size_t cut) {
      const bool needs_another = window.size() - cut > (parts - 1) * passage;
      return share_of(cut - first, even, passage) + (needs_another ? 0.3 : 0);
    };
    const std::size_t cut =
        parts == 1 ? window.size() : window.best_cut({first + (even + 1) / 2, first + passage + 1}, cost);
    passages.push_back({first == 0 ? 0 : window.byte(first), window.byte(cut)});
    first = cut;
  }
  return passages;
}

std::vector<Range> sample_evenly(std::string_view text, const ModelTokenizer& tokenizer, const PassageLimits& limits) {
  const std::size_t passage = limits.passage;
  std::vector<Range> passages;
  std::size_t first_end = 0;
  for (std::size_t i = 0, done = 0; i < limits.passages && done < text.size(); ++i) {
    const std::size_t spread = i < 2 ? 0 : first_end + (text.size() - first_end) * (i - 1) / (limits.passages - 1);
    const std::size_t begin = std::max(done, utf8_prefix(text, spread).size());
    const TokenWindow window(text, begin, passage + passage / 4, tokenizer);
    std::size_t first = 0;
    if (begin > done) {
      first = window.best_cut({0, std::min(passage / 4, window.size())},
                              [&](std::size_t cut) { return ratio(cut, passage); });
    }
    const std::size_t full = std::min(first + passage, window.size());
    const std::size_t last = window.best_cut({(first + full + 1) / 2, full + 1},
                                             [&](std::size_t cut) { return share_of(cut, full, passage); });
    done = window.byte(last);
    if (i == 0) first_end = done;
    if (first < last) passages.push_back({first == 0 ? begin : window.byte(first), done});
  }
  return passages;
}

}  // namespace

std::vector<Range> choose_passages(std::string_view text, const ModelTokenizer& tokenizer,
                                   const PassageLimits& limits) {
  text = utf8_prefix(text, std::numeric_limits<std::uint32_t>::max());
  const std::size_t budget = std::max(limits.whole, limits.passage * limits.passages);
  const TokenWindow window(text, 0, budget, tokenizer);
  const std::size_t passage = window.size() <= limits.whole ? limits.whole : limits.passage;
  std::vector<Range> passages = window.reaches_end() && window.size() <= budget
                                    ? cover_evenly(window, passage)
                                    : sample_evenly(text, tokenizer, limits);
  std::erase_if(passages, [](Range bytes) { return bytes.size() == 0; });  // one character can give many tokens
  return passages;
}

}  // namespace topicsmith
