#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/seen_set.h"
#include "topicsmith/base/system/mapped_file.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/corpus/embedder.h"

namespace topicsmith {

/// Finds the vectors of many texts, and encodes none twice. What it encodes goes to a journal in the workspace, where
/// a command that is run again after a kill finds it. Texts are known by their hashes, so the input may change between.
class EncodedTexts {
 public:
  /// `model` is the encoder's checksum. Without one, nothing could tell a later run's embedder from this one, and the
  /// journal is not kept.
  EncodedTexts(const std::filesystem::path& root, const std::optional<std::string>& model);
  EncodedTexts(const EncodedTexts&) = delete;
  EncodedTexts& operator=(const EncodedTexts&) = delete;
  ~EncodedTexts();

  /// Before `encode`: documents whose vectors the same model made. Damaged ones are passed over.
  void reuse(Corpus stored, const Context& context);
  /// Once, for the documents from `first` on.
  void encode(const Corpus& corpus, std::size_t first, const Embedder& embedder, const Context& context);

  /// Of a document, counted from `first`.
  [[nodiscard]] VectorsView operator[](std::size_t document) const;
  /// Of the vectors that `encode` made; 0 if it made none.
  [[nodiscard]] std::size_t dimensions() const { return dimensions_; }
  [[nodiscard]] std::size_t encoded() const { return offsets_.size() - resumed_; }
  /// The texts that an earlier run left in the journal.
  [[nodiscard]] std::size_t resumed() const { return resumed_; }

 private:
  void read_journal(const Context& context);
  void append(std::span<const std::string_view> texts, std::span<const TextVectors> vectors);

  std::filesystem::path path_;
  bool is_kept_;
  Corpus stored_{{}};
  // A source is a document of stored_, or past those a record of the journal.
  SeenSet seen_;                        // sources by the texts' keys
  std::vector<std::uint64_t> sources_;  // by document
  std::vector<std::uint64_t> offsets_;  // by record
  std::uint64_t journal_bytes_ = 0;
  std::size_t resumed_ = 0;
  std::size_t dimensions_ = 0;
  std::optional<MappedFile> journal_;  // once all is encoded
};

}  // namespace topicsmith
