#include "topicsmith/corpus/vocabulary.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <ranges>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {
namespace {

constexpr std::string_view kStringsFile = "token-strings";
constexpr std::string_view kStatsFile = "token-stats";
constexpr std::string_view kSlotsFile = "token-slots";
constexpr std::string_view kExtentsFile = "token-extents";
constexpr std::string_view kCapitalsFile = "token-capitals";
constexpr std::string_view kChangedFile = "token-ids";

/// A key's way through a hash table of 2^k slots, at most half of them in use. A slot's low k bits hold a token's
/// number from 1, and the others more of its hash, so that a probe seldom reads a token in vain.
class SlotProbe {
 public:
  SlotProbe(ModalityId modality, std::string_view key, std::size_t slots)
      : hash_(hash_bytes(key, modality)), mask_(static_cast<std::uint32_t>(slots - 1)) {}

  void insert(std::span<std::uint32_t> slots, std::size_t number) const {
    std::size_t i = hash_ & mask_;
    while (slots[i] != 0) i = (i + 1) & mask_;
    slots[i] = tag() | static_cast<std::uint32_t>(number + 1);
  }

  /// Among the tokens from `first` on.
  [[nodiscard]] std::optional<TokenId> find(const auto& slots, std::size_t first, const auto& is_it) const {
    for (std::size_t i = hash_ & mask_; slots[i] != 0; i = (i + 1) & mask_) {
      const auto id = static_cast<TokenId>(first + (slots[i] & mask_) - 1);
      if ((slots[i] & ~mask_) == tag() && is_it(id)) return id;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::uint32_t tag() const { return static_cast<std::uint32_t>(hash_ >> 32) & ~mask_; }

  std::uint64_t hash_;
  std::uint32_t mask_;
};

bool has_capitals(std::string_view key) {
  const auto may_be_capital = [](unsigned char byte) { return byte >= 0x80 || (byte >= 'A' && byte <= 'Z'); };
  return std::ranges::any_of(key, may_be_capital) && unicode_lower(key) != key;
}

void save_names(std::span<const std::string> names, const std::filesystem::path& path) {
  ListColumnWriter<char> file(path);
  for (const std::string& name : names) file.add(name);
  file.finish();
}

std::vector<std::string> load_names(const std::filesystem::path& path) {
  const ListColumn<char> file(path);
  std::vector<std::string> names;
  for (std::uint64_t i = 0; i < file.size(); ++i) names.emplace_back(as_text(file[i]));
  return names;
}

void save_tokens(const Vocabulary& vocabulary, const auto& ids, const std::filesystem::path& folder) {
  save_names(vocabulary.modalities(), folder / "modalities");
  save_names(vocabulary.transaction_types(), folder / "transaction-types");
  ListColumnWriter<char> strings(folder / kStringsFile);
  ColumnWriter<TokenStats> stats(folder / kStatsFile);
  std::string text;
  for (const std::size_t id : ids) {
    const Token token = vocabulary[id];
    strings.add(text.assign(token.key).append(token.form));
    stats.add(vocabulary.stats(id));
  }
  strings.finish();
  stats.finish();
}

}  // namespace

Vocabulary::Files::Files(std::filesystem::path path)
    : folder(std::move(path)), texts(folder / kStringsFile), stats(folder / kStatsFile) {
  if (!std::filesystem::exists(folder / kSlotsFile)) return;
  slots.emplace(folder / kSlotsFile);
  extents.emplace(folder / kExtentsFile);
  capitals.emplace(folder / kCapitalsFile);
}

Vocabulary::Own& Vocabulary::own() {
  if (own_.use_count() == 1) return *own_;
  own_ = own_ ? std::make_shared<Own>(*own_) : std::make_shared<Own>(Own{.places = std::vector<std::uint32_t>(size_)});
  own_->arenas.push_back(std::make_shared<std::pmr::monotonic_buffer_resource>());
  return *own_;
}

std::size_t Vocabulary::own_place(std::size_t id) {
  Own& own = this->own();
  if (!is_own(id)) {
    own.texts.push_back(as_text(files_->texts[id]));
    own.stats.push_back(files_->stats[id]);
    own.places[id] = static_cast<std::uint32_t>(own.stats.size());
  }
  return place_of(id);
}

void Vocabulary::set_text(std::size_t id, std::string_view key, std::string_view form) {
  const std::size_t place = own_place(id);
  if (own_->stats[place].key_bytes == key.size() && own_->texts[place].substr(key.size()) == form) return;
  auto* text = static_cast<char*>(own_->arenas.back()->allocate(key.size() + form.size() + 1, 1));
  std::ranges::copy(form, std::ranges::copy(key, text).out);
  own_->texts[place] = {text, key.size() + form.size()};
  own_->stats[place].key_bytes = static_cast<std::uint32_t>(key.size());
}

void Vocabulary::set(std::size_t id, const Token& token) {
  set_text(id, token.key, token.form);
  counts(id) = {token.modality, static_cast<std::uint32_t>(token.key.size()), token.tf, token.df, token.damped_tf};
}

std::vector<std::uint32_t> Vocabulary::make_slots(std::size_t first, std::size_t end) const {
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * (end - first) + 1));
  for (std::size_t id = first; id < end; ++id) {
    const Token token = (*this)[id];
    if (!token.key.empty()) SlotProbe(token.modality, token.key, slots.size()).insert(slots, id - first);
  }
  return slots;
}

TokenId Vocabulary::append(ModalityId modality, std::string_view key) {
  if (size_ >= std::numeric_limits<std::int32_t>::max()) throw Error("more than 2^31 different tokens");
  Own& own = this->own();
  const auto id = static_cast<TokenId>(size_++);
  own.stats.push_back({.modality = modality});
  own.texts.emplace_back();
  if (files_) own.places.push_back(static_cast<std::uint32_t>(own.stats.size()));
  set_text(id, key, "");
  if (2 * (size_ - stored_size()) > own.slots.size()) {
    own.slots = make_slots(stored_size(), size_);
  } else if (!key.empty()) {
    SlotProbe(modality, key, own.slots.size()).insert(own.slots, id - stored_size());
  }
  return id;
}

ModalityId Vocabulary::add_modality(std::string_view name) {
  if (const auto known = find_modality(name)) return *known;
  (void)own();
  modalities_.emplace_back(name);
  return static_cast<ModalityId>(modalities_.size() - 1);
}

TokenId Vocabulary::add(ModalityId modality, std::string_view key) {
  const std::optional<TokenId> known = find(modality, key);
  return known ? *known : append(modality, key);
}

std::uint32_t Vocabulary::add_transaction_type(std::string_view name) {
  const auto id = static_cast<std::uint32_t>(std::ranges::find(transaction_types_, name) - transaction_types_.begin());
  if (id < transaction_types_.size()) return id;
  (void)own();
  transaction_types_.emplace_back(name);
  return id;
}

TokenId Vocabulary::put(const Token& token) {
  const TokenId id = add(token.modality, token.key);
  set(id, token);
  return id;
}

void Vocabulary::forget(std::size_t id) { set(id, {.modality = stats(id).modality}); }

std::optional<ModalityId> Vocabulary::find_modality(std::string_view name) const {
  const auto found = std::ranges::find(modalities_, name);
  if (found == modalities_.end()) return std::nullopt;
  return static_cast<ModalityId>(found - modalities_.begin());
}

std::optional<TokenId> Vocabulary::find(ModalityId modality, std::string_view key) const {
  const auto look_in = [&](const auto& slots, std::size_t first) {
    return SlotProbe(modality, key, slots.size()).find(slots, first, [&](TokenId id) {
      const Token token = (*this)[id];
      return token.modality == modality && token.key == key;
    });
  };
  if (own_ && !own_->slots.empty()) {
    if (const auto id = look_in(own_->slots, stored_size())) return id;
  }
  if (!files_) return std::nullopt;
  if (files_->slots) return look_in(*files_->slots, 0);
  std::call_once(files_->makes_slots, [&] {
    Vocabulary stored;  // since copies that have changed otherwise share the table
    stored.files_ = files_;
    files_->made_slots = stored.make_slots(0, stored_size());
  });
  return look_in(files_->made_slots, 0);
}

ModalityId Vocabulary::require_modality(std::string_view name) const {
  if (const auto known = find_modality(name)) return *known;
  throw UsageError("there is no modality " + quote(name) + "; the modalities are " + join(modalities_));
}

std::vector<ModalityExtent> Vocabulary::extents() const {
  if (files_ && !own_ && files_->extents) {
    const std::span<const ModalityExtent> stored = files_->extents->all();
    return {stored.begin(), stored.end()};
  }
  std::vector<ModalityExtent> extents(modalities_.size());
  for (std::size_t id = 0; id < size_; ++id) {
    ModalityExtent& extent = extents[stats(id).modality];
    extent = {extent.end == 0 ? id : extent.begin, id + 1, extent.tf + stats(id).tf};
  }
  return extents;
}

std::vector<TokenId> Vocabulary::with_capitals() const {
  std::vector<TokenId> ids;
  const auto test = [&](std::size_t id) {
    if (has_capitals((*this)[id].key)) ids.push_back(static_cast<TokenId>(id));
  };
  std::size_t unlisted = 0;
  if (files_ && files_->capitals) {
    std::ranges::for_each(files_->capitals->all(), test);
    unlisted = stored_size();
  }
  std::ranges::for_each(std::views::iota(unlisted, size_), test);
  return ids;
}

void Vocabulary::absorb(const Vocabulary& other) {
  std::vector<ModalityId> modalities;
  for (const std::string& name : other.modalities_) modalities.push_back(add_modality(name));
  for (std::size_t i = 0; i < other.size(); ++i) {
    const Token theirs = other[i];
    const TokenId id = add(modalities[theirs.modality], theirs.key);
    if (theirs.tf > stats(id).tf) set_form(id, theirs.form);
    TokenStats& token = counts(id);
    token.tf += theirs.tf;
    token.df += theirs.df;
    token.damped_tf += theirs.damped_tf;
  }
}

void Vocabulary::save(const std::filesystem::path& folder) const {
  save_tokens(*this, std::views::iota(std::size_t{0}, size_), folder);
  write_column<std::uint32_t>(folder / kSlotsFile, make_slots(0, size_));
  write_column<ModalityExtent>(folder / kExtentsFile, extents());
  write_column<TokenId>(folder / kCapitalsFile, with_capitals());
}

std::optional<std::filesystem::path> Vocabulary::saved_in() const {
  return files_ && !own_ ? std::optional(files_->folder) : std::nullopt;
}

std::vector<TokenId> Vocabulary::changed_since(const std::filesystem::path& saved) const {
  const Column<TokenStats> before(saved / kStatsFile);
  const bool is_mapped = files_ && files_->folder == saved;
  std::vector<TokenId> changed;
  for (TokenId id = 0; id < size_; ++id) {
    if ((!is_mapped || is_own(id)) && (id >= before.size() || before[id] != stats(id))) changed.push_back(id);
  }
  return changed;
}

void Vocabulary::save_changes(const std::filesystem::path& folder, std::span<const TokenId> changed) const {
  save_tokens(*this, changed, folder);
  write_column(folder / kChangedFile, changed);
}

Vocabulary Vocabulary::load(const std::filesystem::path& folder) {
  Vocabulary vocabulary;
  vocabulary.modalities_ = load_names(folder / "modalities");
  vocabulary.transaction_types_ = load_names(folder / "transaction-types");
  vocabulary.files_ = std::make_shared<const Files>(folder);
  vocabulary.size_ = vocabulary.stored_size();
  return vocabulary;
}

Vocabulary Vocabulary::load(const std::filesystem::path& saved, const std::filesystem::path& changes) {
  Vocabulary vocabulary = load(saved);
  if (saved == changes) return vocabulary;
  const Vocabulary newer = load(changes);
  for (const std::string& name : newer.modalities_) vocabulary.add_modality(name);
  for (const std::string& name : newer.transaction_types_) vocabulary.add_transaction_type(name);
  const Column<TokenId> ids(changes / kChangedFile);
  for (std::size_t row = 0; row < ids.size(); ++row) {
    const Token token = newer[row];
    vocabulary.set(ids[row] < vocabulary.size() ? ids[row] : vocabulary.append(token.modality, token.key), token);
  }
  return vocabulary;
}

}  // namespace topicsmith
