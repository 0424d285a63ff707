#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "topicsmith/corpus/dictionary.h"

namespace topicsmith {

/// Dictionary::rows_of(), with each token looked up when it is first asked for, so that a few documents cost only their
/// own tokens. Many threads may use it, and copies share what is known.
class TokenRows {
 public:
  TokenRows() = default;
  TokenRows(const Dictionary& dictionary, const Vocabulary& corpus)
      : sides_(std::make_shared<Sides>(dictionary, corpus)), known_(sides_->known) {}

  [[nodiscard]] std::size_t size() const { return known_.size(); }
  [[nodiscard]] std::optional<TokenId> operator[](std::size_t token) const {
    std::uint32_t known = known_[token].load(std::memory_order_relaxed);
    if (known == 0) known = look_up(static_cast<TokenId>(token));
    return known == kAbsent ? std::nullopt : std::optional(known - 1);
  }

 private:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

  struct Sides {
    Sides(Dictionary rows, Vocabulary tokens)
        : dictionary(std::move(rows)), corpus(std::move(tokens)), known(corpus.size()) {}

    Dictionary dictionary;
    Vocabulary corpus;
    std::vector<std::atomic<std::uint32_t>> known;  // a row from 1, or 0 until it is looked up
  };

  [[nodiscard, gnu::noinline]] std::uint32_t look_up(TokenId token) const {
    const std::optional<TokenId> row = sides_->dictionary.row_of(sides_->corpus, token);
    return known_[token] = row ? *row + 1 : kAbsent;
  }

  std::shared_ptr<Sides> sides_;
  std::span<std::atomic<std::uint32_t>> known_;
};

}  // namespace topicsmith
