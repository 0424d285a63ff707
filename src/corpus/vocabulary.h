#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/string_table.h"

namespace topicsmith {

using TokenId = std::uint32_t;
using ModalityId = std::uint32_t;

/// n up to 1, then 1 + ln n. A word that a document repeats says less each time.
inline double damp(double count) { return count > 1 ? 1 + std::log(count) : count; }

struct Token {
  ModalityId modality = 0;
  std::string key;       // what is matched: a stem, or a given token as it is
  std::string form;      // what is shown: the commonest spelling
  double tf = 0;         // total weight in the corpus; whole numbers are exact up to 2^53
  std::uint64_t df = 0;  // documents that hold it
  double damped_tf = 0;  // Σ_d damp(n_dw)

  /// Counts it in one more document.
  void add_document(double count) {
    tf += count;
    damped_tf += damp(count);
    ++df;
  }
};

/// Tokens numbered in order of arrival. An id lasts: a token whose documents are all removed stays, with an empty key.
class Vocabulary {
 public:
  /// The id of a modality, token or transaction type, which is added if it is new.
  ModalityId add_modality(std::string_view name);
  TokenId add(ModalityId modality, std::string_view key);
  std::uint32_t add_transaction_type(std::string_view name);

  [[nodiscard]] std::optional<ModalityId> find_modality(std::string_view name) const;
  [[nodiscard]] std::optional<TokenId> find(ModalityId modality, std::string_view key) const;
  /// Throws a UsageError that lists the modalities present.
  [[nodiscard]] ModalityId require_modality(std::string_view name) const;

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] std::span<const std::string> modalities() const { return modalities_; }
  [[nodiscard]] std::span<const std::string> transaction_types() const { return transaction_types_; }
  [[nodiscard]] const Token& operator[](std::size_t id) const { return tokens_[id]; }
  /// For the form and the counts; the modality and key must stay.
  [[nodiscard]] Token& operator[](std::size_t id) { return tokens_[id]; }

  /// Adds the tokens and counts of other documents. A token is shown as it is where it is commoner.
  void absorb(const Vocabulary& other);

  void save(const std::filesystem::path& folder) const;
  static Vocabulary load(const std::filesystem::path& folder);

  /// The tokens that are new, or counted otherwise, since it was saved in that folder.
  [[nodiscard]] std::vector<TokenId> changed_since(const std::filesystem::path& saved) const;
  void save_changes(const std::filesystem::path& folder, std::span<const TokenId> changed) const;
  static Vocabulary load(const std::filesystem::path& saved, const std::filesystem::path& changes);

 private:
  std::vector<std::string> modalities_;
  std::vector<std::string> transaction_types_;
  std::vector<StringTable> ids_;  // by modality
  std::vector<Token> tokens_;
};

}  // namespace topicsmith
