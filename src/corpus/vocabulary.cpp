#include "topicsmith/corpus/vocabulary.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "topicsmith/base/column.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

struct StoredToken {
  std::uint32_t modality;
  std::uint32_t key_bytes;  // the token's string is its key and then its form
  double tf;
  std::uint64_t df;
  double damped_tf;

  bool operator==(const StoredToken&) const = default;
};

constexpr std::string_view kStringsFile = "token-strings";
constexpr std::string_view kStatsFile = "token-stats";
constexpr std::string_view kChangedFile = "token-ids";
constexpr std::size_t kSpareTokens = 4096;  // so that a few new documents move no old token

StoredToken stored_token(const Token& token) {
  return {token.modality, static_cast<std::uint32_t>(token.key.size()), token.tf, token.df, token.damped_tf};
}

struct StoredTokens {
  explicit StoredTokens(const std::filesystem::path& folder)
      : strings(folder / kStringsFile), stats(folder / kStatsFile) {}

  Token operator[](std::size_t row) const {
    const StoredToken& own = stats[row];
    const std::string_view text = as_text(strings[row]);
    return {own.modality,
            std::string(text.substr(0, own.key_bytes)),
            std::string(text.substr(own.key_bytes)),
            own.tf,
            own.df,
            own.damped_tf};
  }

  ListColumn<char> strings;
  Column<StoredToken> stats;
};

void save_names(std::span<const std::string> names, const std::filesystem::path& path) {
  ListColumnWriter<char> file(path);
  for (const std::string& name : names) file.add(name);
  file.finish();
}

void save_tokens(const Vocabulary& vocabulary, const auto& ids, const std::filesystem::path& folder) {
  save_names(vocabulary.modalities(), folder / "modalities");
  save_names(vocabulary.transaction_types(), folder / "transaction-types");
  ListColumnWriter<char> strings(folder / kStringsFile);
  ColumnWriter<StoredToken> stats(folder / kStatsFile);
  for (const std::size_t id : ids) {
    strings.add(vocabulary[id].key + vocabulary[id].form);
    stats.add(stored_token(vocabulary[id]));
  }
  strings.finish();
  stats.finish();
}

}  // namespace

ModalityId Vocabulary::add_modality(std::string_view name) {
  if (const auto known = find_modality(name)) return *known;
  modalities_.emplace_back(name);
  ids_.emplace_back();
  return static_cast<ModalityId>(modalities_.size() - 1);
}

TokenId Vocabulary::add(ModalityId modality, std::string_view key) {
  if (const auto known = find(modality, key)) return *known;
  if (tokens_.size() >= std::numeric_limits<std::int32_t>::max()) throw Error("more than 2^31 different tokens");
  const auto id = static_cast<TokenId>(tokens_.size());
  ids_[modality].add(key, id);
  tokens_.push_back({.modality = modality, .key = std::string(key)});
  return id;
}

std::uint32_t Vocabulary::add_transaction_type(std::string_view name) {
  const auto id = static_cast<std::uint32_t>(std::ranges::find(transaction_types_, name) - transaction_types_.begin());
  if (id == transaction_types_.size()) transaction_types_.emplace_back(name);
  return id;
}

std::optional<ModalityId> Vocabulary::find_modality(std::string_view name) const {
  const auto found = std::ranges::find(modalities_, name);
  if (found == modalities_.end()) return std::nullopt;
  return static_cast<ModalityId>(found - modalities_.begin());
}

std::optional<TokenId> Vocabulary::find(ModalityId modality, std::string_view key) const {
  return ids_[modality].find(key);
}

ModalityId Vocabulary::require_modality(std::string_view name) const {
  if (const auto known = find_modality(name)) return *known;
  throw UsageError("there is no modality " + quote(name) + "; the modalities are " + join(modalities_));
}

void Vocabulary::absorb(const Vocabulary& other) {
  std::vector<ModalityId> modalities;
  for (const std::string& name : other.modalities_) modalities.push_back(add_modality(name));
  for (const Token& theirs : other.tokens_) {
    const TokenId id = add(modalities[theirs.modality], theirs.key);
    Token& token = tokens_[id];
    if (theirs.tf > token.tf) token.form = theirs.form;
    token.tf += theirs.tf;
    token.df += theirs.df;
    token.damped_tf += theirs.damped_tf;
  }
}

void Vocabulary::save(const std::filesystem::path& folder) const {
  save_tokens(*this, std::views::iota(std::size_t{0}, size()), folder);
}

std::vector<TokenId> Vocabulary::changed_since(const std::filesystem::path& saved) const {
  const Column<StoredToken> file(saved / kStatsFile);
  const std::span<const StoredToken> stats = file.all();
  std::vector<TokenId> changed;
  for (TokenId id = 0; id < size(); ++id) {
    if (id >= stats.size() || stats[id] != stored_token(tokens_[id])) changed.push_back(id);
  }
  return changed;
}

void Vocabulary::save_changes(const std::filesystem::path& folder, std::span<const TokenId> changed) const {
  save_tokens(*this, changed, folder);
  write_column(folder / kChangedFile, changed);
}

Vocabulary Vocabulary::load(const std::filesystem::path& folder) { return load(folder, folder); }

Vocabulary Vocabulary::load(const std::filesystem::path& saved, const std::filesystem::path& changes) {
  Vocabulary vocabulary;
  const ListColumn<char> names(changes / "modalities");
  for (std::uint64_t i = 0; i < names.size(); ++i) vocabulary.add_modality(as_text(names[i]));
  const ListColumn<char> types(changes / "transaction-types");
  for (std::uint64_t i = 0; i < types.size(); ++i) vocabulary.add_transaction_type(as_text(types[i]));

  std::vector<Token>& tokens = vocabulary.tokens_;
  const StoredTokens all(saved);
  const auto ids = saved == changes ? std::nullopt : std::optional(Column<TokenId>(changes / kChangedFile));
  const std::span<const TokenId> changed = ids ? ids->all() : std::span<const TokenId>();
  tokens.reserve(all.stats.size() + changed.size() + kSpareTokens);
  for (std::size_t row = 0; row < all.stats.size(); ++row) tokens.push_back(all[row]);
  if (!changed.empty()) {
    const StoredTokens newer(changes);
    tokens.resize(std::max<std::size_t>(tokens.size(), changed.back() + 1));
    for (std::size_t row = 0; row < changed.size(); ++row) tokens[changed[row]] = newer[row];
  }
  for (TokenId id = 0; id < tokens.size(); ++id) {
    if (!tokens[id].key.empty()) vocabulary.ids_[tokens[id].modality].add(tokens[id].key, id);
  }
  return vocabulary;
}

}  // namespace topicsmith
