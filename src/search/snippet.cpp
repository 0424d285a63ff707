#include "topicsmith/search/snippet.h"

#include <algorithm>
#include <unordered_map>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

constexpr std::size_t kWindowTokens = 18;
constexpr std::size_t kMaxBytes = 480;

/// The first of the best kWindowTokens consecutive tokens.
std::size_t best_window(std::span<const TokenId> tokens, FunctionRef<double(TokenId)> value_of) {
  struct Seen {
    double value;
    int count;
  };
  std::unordered_map<TokenId, Seen> seen;
  double sum = 0;
  double best_sum = 0;
  std::size_t best = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    auto entering = seen.find(tokens[i]);
    if (entering == seen.end()) entering = seen.emplace(tokens[i], Seen{value_of(tokens[i]), 0}).first;
    if (entering->second.count++ == 0) sum += entering->second.value;
    if (i < kWindowTokens) {
      best_sum = sum;
      continue;
    }
    Seen& leaving = seen.at(tokens[i - kWindowTokens]);
    if (--leaving.count == 0) sum -= leaving.value;
    if (sum > best_sum + 1e-9) {
      best_sum = sum;
      best = i + 1 - kWindowTokens;
    }
  }
  return best;
}

/// Some bytes of the body, cut at `most`.
std::string shown_bytes(const Document& document, Range bytes, std::size_t most) {
  const std::string_view text = document.text();
  const std::string_view passage = utf8_prefix(text.substr(bytes.begin, bytes.size()), most);
  const bool follows = bytes.begin > document.title().size();
  return (follows ? "…" : "") + printable(passage) + (bytes.begin + passage.size() < text.size() ? "…" : "");
}

/// The best window in some bytes of the body.
Snippet snippet_within(const Document& document, Range within, FunctionRef<double(TokenId)> value_of) {
  // Where the tokens came apart from the text, as in TopicNet's files, the passage is the text's start.
  const bool has_places = !document.spans().empty() && document.spans().front().length > 0;
  std::span<const Span> spans = has_places ? document.spans() : std::span<const Span>();
  std::size_t skipped = 0;
  while (skipped < spans.size() && spans[skipped].begin < within.begin) ++skipped;
  spans = spans.subspan(skipped);
  while (!spans.empty() && spans.back().end() > within.end) spans = spans.first(spans.size() - 1);

  const std::size_t first = best_window(document.sequence().subspan(skipped, spans.size()), value_of);
  const std::size_t last = first + kWindowTokens - 1;
  Range bytes{first == 0 ? within.begin : spans[first].begin, last + 1 < spans.size() ? spans[last].end() : within.end};
  if (first == 0 && !spans.empty() && spans.front().begin - within.begin > kMaxBytes / 4)
    bytes.begin = spans.front().begin;
  Snippet snippet{shown_bytes(document, bytes, kMaxBytes), bytes.begin};
  double best = 0;
  for (std::size_t i = first; i <= last && i < spans.size(); ++i) {
    const double value = value_of(document.sequence()[skipped + i]);
    if (value > best) snippet.focus = spans[i].begin;
    best = std::max(best, value);
  }
  return snippet;
}

}  // namespace

Snippet best_snippet(const Document& document, FunctionRef<double(TokenId)> value_of) {
  return snippet_within(document, {document.title().size(), document.text().size()}, value_of);
}

Snippet passage_snippet(const Document& document, const Passage& passage, FunctionRef<double(TokenId)> value_of) {
  constexpr std::size_t kParagraphBytes = 1500;
  const std::size_t body = document.title().size();
  Range bytes{std::max<std::size_t>(passage.begin, body),
              std::min(std::size_t{passage.begin} + passage.length, document.text().size())};
  if (bytes.end <= bytes.begin) return best_snippet(document, value_of);
  if (trim(document.text().substr(body, bytes.begin - body)).empty()) bytes.begin = body;
  if (trim(document.text().substr(bytes.end)).empty()) bytes.end = document.text().size();
  if (bytes.size() > kParagraphBytes) return snippet_within(document, bytes, value_of);
  return {shown_bytes(document, bytes, kParagraphBytes), document.text().find_first_not_of(kWhitespace, bytes.begin)};
}

}  // namespace topicsmith
