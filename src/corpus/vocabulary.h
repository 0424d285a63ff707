#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/column.h"
#include "topicsmith/base/string_table.h"

namespace topicsmith {

using TokenId = std::uint32_t;
using ModalityId = std::uint32_t;

/// n up to 1, then 1 + ln n. A word that a document repeats says less each time.
inline double damp(double count) { return count > 1 ? 1 + std::log(count) : count; }

/// A view of a token. Its strings last as long as the vocabulary does.
struct Token {
  ModalityId modality = 0;
  std::string_view key;   // what is matched: a stem, or a given token as it is
  std::string_view form;  // what is shown: the commonest spelling
  double tf = 0;          // total weight in the corpus; whole numbers are exact up to 2^53
  std::uint64_t df = 0;   // documents that hold it
  double damped_tf = 0;   // Σ_d damp(n_dw)
};

/// The same without the strings, as it is stored.
struct TokenStats {
  ModalityId modality = 0;
  std::uint32_t key_bytes = 0;  // the token's string is its key and then its form
  double tf = 0;
  std::uint64_t df = 0;
  double damped_tf = 0;

  /// Counts it in one more document.
  void add_document(double count) {
    tf += count;
    damped_tf += damp(count);
    ++df;
  }

  bool operator==(const TokenStats&) const = default;
};

/// The ids [begin, end) among which a modality's tokens lie, and their Σ tf.
struct ModalityExtent {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  double tf = 0;
};

/// Tokens numbered in order of arrival. An id lasts: a token whose documents are all removed stays, with an empty key.
/// A loaded one is mapped from its files, and holds only what has changed since. Copies share all until one changes.
class Vocabulary {
 public:
  /// The id of a modality, token or transaction type, which is added if it is new.
  ModalityId add_modality(std::string_view name);
  TokenId add(ModalityId modality, std::string_view key);
  std::uint32_t add_transaction_type(std::string_view name);
  /// Adds it likewise, and gives it that form and those counts.
  TokenId put(const Token& token);

  /// To change its counts; the modality and the key must stay. Valid until the next change or copy.
  [[nodiscard]] TokenStats& counts(std::size_t id) {
    const std::size_t place = own_place(id);
    return own_->stats[place];
  }
  void set_form(std::size_t id, std::string_view form) { set_text(id, (*this)[id].key, form); }
  /// Leaves only its id and its modality.
  void forget(std::size_t id);

  [[nodiscard]] std::optional<ModalityId> find_modality(std::string_view name) const;
  [[nodiscard]] std::optional<TokenId> find(ModalityId modality, std::string_view key) const;
  /// Throws a UsageError that lists the modalities present.
  [[nodiscard]] ModalityId require_modality(std::string_view name) const;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const std::string> modalities() const { return modalities_; }
  [[nodiscard]] std::span<const std::string> transaction_types() const { return transaction_types_; }
  // NOLINTNEXTLINE(readability-const-return-type): so that a change to the view does not compile
  [[nodiscard]] const Token operator[](std::size_t id) const {
    const TokenStats& own = stats(id);
    const std::string_view text = is_own(id) ? own_->texts[place_of(id)] : as_text(files_->texts[id]);
    return {own.modality, text.substr(0, own.key_bytes), text.substr(own.key_bytes), own.tf, own.df, own.damped_tf};
  }
  /// Quicker, as it reads no string.
  [[nodiscard]] const TokenStats& stats(std::size_t id) const {
    return is_own(id) ? own_->stats[place_of(id)] : files_->stats[id];
  }
  /// By modality.
  [[nodiscard]] std::vector<ModalityExtent> extents() const;
  /// The tokens whose keys are not in lower case, ascending.
  [[nodiscard]] std::vector<TokenId> with_capitals() const;

  /// Adds the tokens and counts of other documents. A token is shown as it is where it is commoner.
  void absorb(const Vocabulary& other);

  void save(const std::filesystem::path& folder) const;
  static Vocabulary load(const std::filesystem::path& folder);
  /// The folder that it was loaded from, unless it has changed since.
  [[nodiscard]] std::optional<std::filesystem::path> saved_in() const;

  /// The tokens that are new, or counted otherwise, since it was saved in that folder.
  [[nodiscard]] std::vector<TokenId> changed_since(const std::filesystem::path& saved) const;
  void save_changes(const std::filesystem::path& folder, std::span<const TokenId> changed) const;
  static Vocabulary load(const std::filesystem::path& saved, const std::filesystem::path& changes);

 private:
  struct Files {
    explicit Files(std::filesystem::path path);

    std::filesystem::path folder;
    ListColumn<char> texts;
    Column<TokenStats> stats;
    // Formats 1 and 2 lack these three, so they are worked out when they are asked for.
    std::optional<Column<std::uint32_t>> slots;
    std::optional<Column<ModalityExtent>> extents;
    std::optional<Column<TokenId>> capitals;
    mutable std::once_flag makes_slots;
    mutable std::vector<std::uint32_t> made_slots;
  };

  /// The tokens that are not as the files have them.
  struct Own {
    std::vector<TokenStats> stats;        // by place
    std::vector<std::string_view> texts;  // likewise
    std::vector<std::uint32_t> places;    // by id, from 1; 0 if it has none. Without files, a token's place is its id
    std::vector<std::uint32_t> slots;     // finds those past the files' tokens
    std::vector<std::shared_ptr<std::pmr::monotonic_buffer_resource>> arenas;  // of the texts; it fills the last
  };

  [[nodiscard]] bool is_own(std::size_t id) const { return !files_ || (own_ && own_->places[id] > 0); }
  [[nodiscard]] std::size_t place_of(std::size_t id) const { return files_ ? own_->places[id] - 1 : id; }
  [[nodiscard]] std::size_t stored_size() const { return files_ ? files_->stats.size() : 0; }
  /// Shared with no copy.
  Own& own();
  std::size_t own_place(std::size_t id);
  TokenId append(ModalityId modality, std::string_view key);
  void set_text(std::size_t id, std::string_view key, std::string_view form);
  void set(std::size_t id, const Token& token);
  [[nodiscard]] std::vector<std::uint32_t> make_slots(std::size_t first, std::size_t end) const;

  std::vector<std::string> modalities_;
  std::vector<std::string> transaction_types_;
  std::size_t size_ = 0;
  std::shared_ptr<const Files> files_;
  std::shared_ptr<Own> own_;  // null until it changes
};

}  // namespace topicsmith
