#include "topicsmith/search/text_inversion.h"

#include <algorithm>
#include <numeric>

#include "topicsmith/base/scratch.h"
#include "topicsmith/base/string_table.h"
#include "topicsmith/search/place_list.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

constexpr std::uint32_t kEmptyPlace = 0;

/// All the words in their order, each as the number of its key.
struct WordStream {
  Scratch words;
  std::vector<std::string> keys{""};
  std::vector<std::uint64_t> counts{0};
  std::vector<std::uint64_t> starts{0};
};

/// Some documents on their way to the stream. Its thread numbers spellings by itself, so a key is made once for each.
class WordBatch {
 public:
  Range documents;

  void read(const Corpus& corpus) {
    words_.clear();
    ends_.clear();
    for (std::size_t d = documents.begin; d < documents.end; ++d) {
      const Document document = corpus[d];
      const std::string stored = document.text();
      const std::string_view text = stored;
      for (const std::string_view part :
           {text.substr(0, document.title_bytes()), text.substr(document.title_bytes())}) {
        for_each_text_word(part, [&](std::string_view word) { ask_for(word); });
        look_up_waiting();
        words_.push_back(kEmptyPlace);
      }
      ends_.push_back(words_.size());
    }
  }

  void write(StringTable& known, WordStream& stream) {
    for (std::string& key : std::exchange(new_keys_, {})) {
      const std::optional<std::uint32_t> number = known.find(key);
      numbers_.push_back(number.value_or(stream.keys.size()));
      if (number) continue;
      known.add(key, numbers_.back());
      stream.keys.push_back(std::move(key));
    }
    stream.counts.resize(stream.keys.size());
    for (std::uint32_t& word : words_) ++stream.counts[word = numbers_[word]];
    const std::uint64_t first = stream.starts.back();
    stream.words.write_values<std::uint32_t>(first, words_);
    for (const std::size_t end : ends_) stream.starts.push_back(first + end);
  }

 private:
  /// Words are looked up a few at a time, so that their cache misses overlap.
  void ask_for(std::string_view word) {
    constexpr std::size_t kMostWaiting = 32;
    spellings_.prefetch(waiting_.emplace_back(word, hash_bytes(word)).second);
    if (waiting_.size() == kMostWaiting) look_up_waiting();
  }

  void look_up_waiting() {
    for (const auto& [word, hash] : waiting_) words_.push_back(spelling_of(word, hash));
    waiting_.clear();
  }

  std::uint32_t spelling_of(std::string_view word, std::uint64_t hash) {
    if (const auto known = spellings_.find(word, hash)) return *known;
    const auto number = static_cast<std::uint32_t>(numbers_.size() + new_keys_.size());
    spellings_.add(word, number);
    new_keys_.push_back(text_key(word));
    return number;
  }

  StringTable spellings_;
  std::vector<std::pair<std::string_view, std::uint64_t>> waiting_;  // with their hashes
  std::vector<std::uint32_t> numbers_{kEmptyPlace};                  // in the stream, by spelling
  std::vector<std::string> new_keys_;                                // of the spellings after those
  std::vector<std::uint32_t> words_;
  std::vector<std::size_t> ends_;
};

void read_words(const Corpus& corpus, WordStream& stream, const Context& context) {
  constexpr std::size_t kBatchBytes = 1 << 18;
  constexpr std::size_t kMostThreads = 8;
  StringTable known;
  std::vector<WordBatch> batches(std::min(2 * thread_count() - 1, kMostThreads));
  std::size_t next = 0;
  ordered_pipeline(
      batches.size(),
      [&](std::size_t slot) {
        context.report("Indexing the text", ratio(next, corpus.size()));
        const std::size_t first = next;
        for (std::size_t bytes = 0; next < corpus.size() && bytes < kBatchBytes; ++next)
          bytes += corpus[next].text_bytes() + 1;
        if (first / kSweepDocuments != next / kSweepDocuments) corpus.release_counts();
        batches[slot].documents = {first, next};
        return next > first;
      },
      [&](std::size_t slot) { batches[slot].read(corpus); },
      [&](std::size_t slot) { batches[slot].write(known, stream); });
}

/// The lists of some keys, which start at these bytes.
std::vector<char> fill_lists(const WordStream& stream, std::span<const std::uint32_t> keys,
                             std::span<const std::uint64_t> offsets, const Context& context) {
  constexpr std::uint64_t kWordsAtOnce = 1 << 16;
  const std::uint64_t total = stream.starts.back();
  std::vector<char> lists(offsets.back() + kPlacePadding);
  std::vector<PlaceWriter> writers(stream.keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) writers[keys[i]] = {lists, offsets[i], stream.counts[keys[i]], total};
  std::vector<std::uint32_t> words;
  for (std::uint64_t first = 0; first < total; first += kWordsAtOnce) {
    context.check();
    words.resize(std::min(kWordsAtOnce, total - first));
    stream.words.read_values<std::uint32_t>(first, words);
    for (std::size_t i = 0; i < words.size(); ++i) {
      __builtin_prefetch(&writers[words[std::min(i + 16, words.size() - 1)]]);
      if (PlaceWriter& writer = writers[words[i]]; writer.is_open()) writer.add(lists, first + i);
    }
  }
  for (std::size_t i = 0; i < keys.size(); ++i)
    PlaceWriter::finish(std::span(lists).subspan(offsets[i], offsets[i + 1] - offsets[i]), total);
  return lists;
}

}  // namespace

std::vector<std::uint64_t> invert_text(const Corpus& corpus, const std::filesystem::path& scratch,
                                       FunctionRef<void(std::string_view key, std::string_view places)> on_word,
                                       const Context& context, std::size_t held) {
  WordStream stream{Scratch(scratch)};
  read_words(corpus, stream, context);
  std::vector<std::uint32_t> sorted(stream.keys.size() - 1);
  std::iota(sorted.begin(), sorted.end(), kEmptyPlace + 1);
  std::ranges::sort(sorted, {}, [&](std::uint32_t key) { return std::string_view(stream.keys[key]); });
  for (std::span<const std::uint32_t> left = sorted; !left.empty();) {
    std::vector<std::uint64_t> offsets{0};
    for (std::size_t i = 0; i < left.size() && offsets.back() < held; ++i)
      offsets.push_back(offsets.back() + PlaceLayout(stream.counts[left[i]], stream.starts.back()).bytes);
    const std::span<const std::uint32_t> keys = left.first(offsets.size() - 1);
    const std::vector<char> lists = fill_lists(stream, keys, offsets, context);
    for (std::size_t i = 0; i < keys.size(); ++i)
      on_word(stream.keys[keys[i]], {&lists[offsets[i]], offsets[i + 1] - offsets[i]});
    left = left.subspan(keys.size());
  }
  return std::move(stream.starts);
}

}  // namespace topicsmith
