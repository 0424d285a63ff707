#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/document_set.h"
#include "topicsmith/search/place_list.h"
#include "topicsmith/search/postings.h"
#include "topicsmith/search/wording_pattern.h"

namespace topicsmith {

/// Every word of some documents' texts, with its places.
class PlacePiece {
 public:
  struct Files {
    explicit Files(const std::filesystem::path& folder);

    ListColumn<char> keys;
    ListColumn<char> places;
    Column<std::uint64_t> starts;
  };

  explicit PlacePiece(const Files& files);
  /// In memory, for documents that were stored without one.
  PlacePiece(const Corpus& corpus, const Context& context);
  PlacePiece(const PlacePiece&) = delete;
  PlacePiece& operator=(const PlacePiece&) = delete;
  ~PlacePiece() = default;

  static void write(const std::filesystem::path& folder, const Corpus& corpus, const Context& context);
  [[nodiscard]] static bool is_in(const std::filesystem::path& folder);

  [[nodiscard]] std::size_t documents() const { return starts_.size() - 1; }

  /// Its different words, by ascending key.
  [[nodiscard]] std::size_t words() const { return stored_ ? stored_->keys.size() : keys_.size(); }
  [[nodiscard]] std::string_view key(std::size_t word) const {
    return stored_ ? as_text(stored_->keys[word]) : keys_[word];
  }
  [[nodiscard]] Range words_of(const WordPattern& pattern) const;
  /// Of words that share their first bytes, the first that goes on with `least` or with anything that sorts after it.
  [[nodiscard]] std::size_t first_from(Range words, std::size_t bytes, std::string_view least) const;
  /// The first word after this one that does not share its first bytes.
  [[nodiscard]] std::size_t end_of_prefix(std::size_t word, std::size_t bytes) const;
  [[nodiscard]] std::uint64_t occurrences(Range words) const;

  /// The documents that have it, each with how often; of all, or of those `within` a set.
  [[nodiscard]] std::vector<Posting> find(const WordingPattern& pattern, const Context& context,
                                          const DocumentSet* within = nullptr) const;

 private:
  void mark_documents();
  [[nodiscard]] PlaceReader places(std::size_t word) const;
  [[nodiscard]] std::size_t document_at(std::uint64_t place) const;

  std::optional<Files> stored_;
  std::vector<std::string> keys_;  // these three stand in for it
  std::vector<std::string> places_;
  std::vector<std::uint64_t> own_starts_;
  std::span<const std::uint64_t> starts_;
  std::vector<std::uint32_t> marks_;  // the document at every 256th place, from which any other is a step or two away
};

}  // namespace topicsmith
