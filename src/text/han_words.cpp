#include "topicsmith/text/han_words.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>

#include "topicsmith/base/column.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

constexpr std::size_t kHanBytes = 3;
constexpr std::size_t kLongestHanWord = 5 * kHanBytes;
constexpr std::string_view kHanWordsFile = "han-words";

std::string_view across(std::string_view first, std::string_view last) { return {first.begin(), last.end()}; }

bool touches(std::string_view piece, std::string_view next) { return piece.data() + piece.size() == next.data(); }

/// Each pair that would do, joined. NPMI is ln(p_ab / p_a p_b) / −ln p_ab.
std::vector<std::string> find_joins(std::span<const std::string_view> pieces, Normalizer& normalizer) {
  constexpr double kFewestUses = 3;
  constexpr double kLeastNpmi = 0.4;
  tsl::robin_map<std::string_view, double> uses;
  tsl::robin_map<std::string_view, std::pair<double, std::size_t>> pairs;  // with the bytes of the first piece
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    ++uses[pieces[i]];
    if (i == 0 || !touches(pieces[i - 1], pieces[i]) || std::min(pieces[i - 1].size(), pieces[i].size()) > kHanBytes)
      continue;
    auto& [count, first_bytes] = pairs[across(pieces[i - 1], pieces[i])];
    ++count;
    first_bytes = pieces[i - 1].size();
  }
  const auto total = static_cast<double>(pieces.size());
  std::vector<std::string> joins;
  for (const auto& [pair, tally] : pairs) {
    const auto [together, first_bytes] = tally;
    if (together < kFewestUses || pair.size() > kLongestHanWord) continue;
    const std::string_view first = pair.substr(0, first_bytes);
    const std::string_view second = pair.substr(first_bytes);
    // A whole word takes a character only if it is seldom without it, or a search for that word would miss these uses.
    const bool takes_word = pair.size() > 2 * kHanBytes;
    if (takes_word && 2 * together < uses[first.size() > second.size() ? first : second]) continue;
    const double npmi = std::log(together * total / (uses[first] * uses[second])) / std::log(total / together);
    if (npmi >= kLeastNpmi && normalizer.normalize(first) && normalizer.normalize(second)) joins.emplace_back(pair);
  }
  return joins;
}

}  // namespace

HanWords::HanWords(std::vector<std::string> words) : words_(std::move(words)) {
  std::ranges::sort(words_);
  words_.erase(std::ranges::unique(words_).begin(), words_.end());
  for (const std::string& word : words_) table_.add(word, 0);
}

HanWords HanWords::learn(std::span<const std::string_view> texts) {
  constexpr std::size_t kGrain = 256;
  std::vector<std::vector<std::string_view>> parts(texts.size() / kGrain + 1);
  parallel_for({}, {0, texts.size()}, kGrain, [&](Range some) {
    WordSplitter splitter;
    for (const std::string_view text : texts.subspan(some.begin, some.size())) {
      splitter.split(text, [&](std::string_view piece) {
        if (is_han(piece)) parts[some.begin / kGrain].push_back(piece);
      });
    }
  });
  Normalizer normalizer("chinese");
  HanWords learned({});
  for (int round = 0; round < 3; ++round) {
    std::vector<std::string_view> joined;
    for (const auto& pieces : parts)
      learned.join_pieces(pieces, [&](std::string_view word) { joined.push_back(word); });
    std::vector<std::string> words = find_joins(joined, normalizer);
    words.insert(words.end(), learned.words_.begin(), learned.words_.end());
    learned = HanWords(std::move(words));
  }
  return learned;
}

void HanWords::join_pieces(std::span<const std::string_view> pieces,
                           FunctionRef<void(std::string_view)> on_word) const {
  for (std::size_t first = 0; first < pieces.size();) {
    std::size_t last = first;
    for (std::size_t i = first + 1; i < pieces.size() && touches(pieces[i - 1], pieces[i]); ++i) {
      const std::string_view word = across(pieces[first], pieces[i]);
      if (word.size() > kLongestHanWord) break;
      if (table_.find(word)) last = i;
    }
    on_word(across(pieces[first], pieces[last]));
    first = last + 1;
  }
}

void HanWords::split(WordSplitter& splitter, std::string_view text, FunctionRef<void(std::string_view)> on_word) const {
  std::vector<std::string_view> pieces;
  splitter.split(text, [&](std::string_view piece) {
    if (is_han(piece)) {
      pieces.push_back(piece);
      return;
    }
    join_pieces(pieces, on_word);
    pieces.clear();
    on_word(piece);
  });
  join_pieces(pieces, on_word);
}

void HanWords::save(const std::filesystem::path& folder) const {
  ListColumnWriter<char> file(folder / kHanWordsFile);
  for (const std::string& word : words_) file.add(word);
  file.finish();
}

std::shared_ptr<const HanWords> HanWords::load(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / kHanWordsFile)) return nullptr;
  const ListColumn<char> file(folder / kHanWordsFile);
  std::vector<std::string> words;
  for (std::size_t i = 0; i < file.size(); ++i) words.emplace_back(as_text(file[i]));
  return std::make_shared<const HanWords>(std::move(words));
}

}  // namespace topicsmith
