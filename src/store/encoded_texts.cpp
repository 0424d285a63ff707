#include "topicsmith/store/encoded_texts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/raw_bytes.h"
#include "topicsmith/base/system/memory.h"
#include "topicsmith/store/change.h"

namespace topicsmith {
namespace {

/// A record of the journal starts with this. Its passages and values follow, padded to a multiple of 8 bytes.
struct JournalHead {
  std::uint64_t checksum = 0;  // of the rest of the record
  WideHash key{};
  std::uint32_t passages = 0;
  std::uint32_t values = 0;

  [[nodiscard]] std::size_t record_bytes() const {
    return (sizeof(JournalHead) + passages * sizeof(Passage) + values + 7) / 8 * 8;
  }
};

JournalHead head_at(std::string_view journal, std::uint64_t offset) {
  JournalHead head;
  std::memcpy(&head, &journal[offset], sizeof head);
  return head;
}

std::uint64_t record_checksum(std::string_view record) { return hash_bytes(record.substr(sizeof(std::uint64_t))); }

std::string journal_record(std::string_view text, VectorsView vectors) {
  JournalHead head{0, wide_hash(text), static_cast<std::uint32_t>(vectors.size()),
                   static_cast<std::uint32_t>(vectors.values.size())};
  std::string record(raw_bytes(std::span(&head, 1)));
  record.append(raw_bytes(vectors.passages)).append(raw_bytes(vectors.values)).resize(head.record_bytes());
  head.checksum = record_checksum(record);
  std::memcpy(record.data(), &head, sizeof head);
  return record;
}

/// Stands for a text's time in the encoder, which reads only so much of a long one.
std::uint64_t encoding_cost(std::string_view text) { return 16 + std::min<std::uint64_t>(text.size(), 10'000); }

void release_now_and_then(const Corpus& corpus, std::size_t document) {
  if (document % kSweepDocuments == kSweepDocuments - 1) corpus.release_counts();
}

}  // namespace

EncodedTexts::EncodedTexts(const std::filesystem::path& root, const std::optional<std::string>& model)
    : path_(encoding_folder(root) / model.value_or("own")), is_kept_(model.has_value()), seen_(root) {
  if (!is_kept_) std::filesystem::remove(path_);
}

EncodedTexts::~EncodedTexts() {
  std::error_code ignored;
  if (!is_kept_) std::filesystem::remove(path_, ignored);
}

void EncodedTexts::reuse(Corpus stored, const Context& context) {
  stored_ = std::move(stored);
  for (std::size_t d = 0; d < stored_.size(); ++d) {
    context.check();
    try {
      (void)stored_[d].vectors();
      seen_.add(raw_bytes(wide_hash(stored_[d].text())), d);
    } catch (const DamageError&) {  // NOLINT(bugprone-empty-catch): importing again is how a workspace is mended
    }
    release_now_and_then(stored_, d);
  }
}

void EncodedTexts::read_journal(const Context& context) {
  if (!std::filesystem::exists(path_)) return;
  {
    const MappedFile file(path_);
    const std::string_view bytes = file.bytes();
    while (bytes.size() - journal_bytes_ >= sizeof(JournalHead)) {
      context.check();
      const JournalHead head = head_at(bytes, journal_bytes_);
      const std::string_view record = bytes.substr(journal_bytes_, head.record_bytes());
      if (record.size() < head.record_bytes() || record_checksum(record) != head.checksum) break;
      seen_.add(raw_bytes(head.key), stored_.size() + offsets_.size());
      offsets_.push_back(std::exchange(journal_bytes_, journal_bytes_ + record.size()));
      if (offsets_.size() % kSweepDocuments == 0) release_mapped(bytes.data(), bytes.size());
    }
  }
  std::filesystem::resize_file(path_, journal_bytes_);  // a torn record goes, with all after it
  resumed_ = offsets_.size();
}

void EncodedTexts::append(std::span<const std::string_view> texts, std::span<const TextVectors> vectors) {
  if (vectors.size() != texts.size())
    throw UsageError(fmt::format("‹vectors› gave {} vectors for {} texts", vectors.size(), texts.size()));
  std::string records;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const VectorsView view = vectors[i].view();
    if (dimensions_ == 0) dimensions_ = view.dimensions();
    if (!view.empty() && view.dimensions() != dimensions_)
      throw UsageError(
          fmt::format("‹vectors› gave vectors of {} numbers, and then of {}", dimensions_, view.dimensions()));
    offsets_.push_back(journal_bytes_ + records.size());
    records += journal_record(texts[i], view);
  }
  std::filesystem::create_directories(path_.parent_path());
  std::ofstream file(path_, std::ios::binary | std::ios::app);
  if (!file.write(records.data(), std::ssize(records)).flush()) throw_system_error("write", path_.native());
  journal_bytes_ += records.size();
}

void EncodedTexts::encode(const Corpus& corpus, std::size_t first, const Embedder& embedder, const Context& context) {
  read_journal(context);
  std::vector<std::size_t> waiting;
  std::uint64_t total = 0;
  for (std::size_t d = first; d < corpus.size(); ++d) {
    context.check();
    const std::uint64_t next = stored_.size() + offsets_.size() + waiting.size();
    sources_.push_back(seen_.add(raw_bytes(wide_hash(corpus[d].text())), next).value_or(next));
    if (sources_.back() == next) {
      waiting.push_back(d);
      total += encoding_cost(corpus[d].text());
    }
    release_now_and_then(corpus, d);
  }

  // About a second's work. A user's function may round by the batch, so its batches do not follow the threads.
  const std::uint64_t batch_cost = 65'536 * (is_kept_ ? thread_count() : 4);
  std::uint64_t done = 0;
  for (std::size_t next = 0; next < waiting.size();) {
    context.report("Encoding", ratio(done, total));
    std::vector<std::string> stored;
    for (const std::uint64_t end = done + batch_cost; done < end && next < waiting.size(); ++next)
      done += encoding_cost(stored.emplace_back(corpus[waiting[next]].text()));
    const std::vector<std::string_view> texts(stored.begin(), stored.end());
    append(texts, embedder.embed(texts, TextRole::kDocument, context.silent()));
    corpus.release_counts();
  }
  if (!offsets_.empty()) journal_.emplace(path_);
}

VectorsView EncodedTexts::operator[](std::size_t document) const {
  release_now_and_then(stored_, document);
  const std::uint64_t source = sources_[document];
  if (source < stored_.size()) return stored_[source].vectors();
  const std::string_view bytes = journal_.value().bytes();
  if (document % kSweepDocuments == 0) release_mapped(bytes.data(), bytes.size());
  const std::uint64_t offset = offsets_[source - stored_.size()];
  const JournalHead head = head_at(bytes, offset);
  const auto* passages = reinterpret_cast<const Passage*>(bytes.data() + offset + sizeof head);
  return {{passages, head.passages}, {reinterpret_cast<const std::int8_t*>(passages + head.passages), head.values}};
}

}  // namespace topicsmith
