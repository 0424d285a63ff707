#include "topicsmith/corpus/vocabulary.h"

#include <algorithm>
#include <limits>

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
};

void save_names(std::span<const std::string> names, const std::filesystem::path& path) {
  ListColumnWriter<char> file(path);
  for (const std::string& name : names) file.add(name);
  file.finish();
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
  save_names(modalities_, folder / "modalities");
  save_names(transaction_types_, folder / "transaction-types");

  ListColumnWriter<char> strings(folder / "token-strings");
  ColumnWriter<StoredToken> stats(folder / "token-stats");
  for (const Token& token : tokens_) {
    strings.add(token.key + token.form);
    stats.add({token.modality, static_cast<std::uint32_t>(token.key.size()), token.tf, token.df, token.damped_tf});
  }
  strings.finish();
  stats.finish();
}

Vocabulary Vocabulary::load(const std::filesystem::path& folder) {
  Vocabulary vocabulary;
  const ListColumn<char> names(folder / "modalities");
  for (std::uint64_t i = 0; i < names.size(); ++i) vocabulary.add_modality(as_text(names[i]));
  const ListColumn<char> types(folder / "transaction-types");
  for (std::uint64_t i = 0; i < types.size(); ++i) vocabulary.add_transaction_type(as_text(types[i]));

  const ListColumn<char> strings(folder / "token-strings");
  const Column<StoredToken> stats(folder / "token-stats");
  vocabulary.tokens_.reserve(stats.size());
  for (const StoredToken& stored : stats.slice(0, stats.size())) {
    const std::string_view text = as_text(strings[vocabulary.size()]);
    Token& token = vocabulary[vocabulary.add(stored.modality, text.substr(0, stored.key_bytes))];
    token.form = text.substr(stored.key_bytes);
    token.tf = stored.tf;
    token.df = stored.df;
    token.damped_tf = stored.damped_tf;
  }
  return vocabulary;
}

}  // namespace topicsmith
