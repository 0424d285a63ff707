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

}  // namespace

std::string best_snippet(const Document& document, FunctionRef<double(TokenId)> value_of) {
  const std::string_view text = document.text();
  const std::size_t body = document.title().size();
  // Where the tokens came apart from the text, as in TopicNet's files, the passage is the text's start.
  const bool has_places = !document.spans().empty() && document.spans().front().length > 0;
  const std::size_t title_tokens = has_places ? document.title_tokens() : document.spans().size();
  const std::span<const Span> spans = document.spans().subspan(title_tokens);

  const std::size_t first = best_window(document.sequence().subspan(title_tokens), value_of);
  const std::size_t last = first + kWindowTokens - 1;
  Range bytes{first == 0 ? body : spans[first].begin, last + 1 < spans.size() ? spans[last].end() : text.size()};
  if (first == 0 && !spans.empty() && spans.front().begin - body > kMaxBytes / 4) bytes.begin = spans.front().begin;
  const std::string_view passage = utf8_prefix(text.substr(bytes.begin, bytes.size()), kMaxBytes);
  return (bytes.begin > body ? "…" : "") + printable(passage) + (bytes.begin + passage.size() < text.size() ? "…" : "");
}

}  // namespace topicsmith
