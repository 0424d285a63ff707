#include "topicsmith/formats/bigartm/batches.h"

#include <algorithm>
#include <map>
#include <utility>

#include "topicsmith/formats/bigartm/protobuf.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith {
namespace {

// Field numbers of BigARTM's messages.
namespace batch_field {
constexpr std::uint32_t kToken = 1, kModality = 2, kItem = 3, kDescription = 4, kTypeName = 6;
}
namespace item_field {
constexpr std::uint32_t kId = 1, kField = 2, kTitle = 3, kToken = 4, kWeight = 5, kStart = 6, kType = 7;
}
namespace old_field {
constexpr std::uint32_t kToken = 2, kCount = 3, kWeight = 20;
}

class Batch {
 public:
  Batch(const Source& source, Reading& reading)
      : place_{source.name}, bytes_(ByteReader(source, reading).rest()), options_(reading.options) {
    const Message batch(bytes_, place_);
    batch.require(!bytes_.empty(), "it is empty");
    if (std::ranges::count(batch.strings(batch_field::kDescription), "__parent_phi_matrix_batch__") > 0) return;
    tokens_ = batch.names(batch_field::kToken, options_);
    modalities_ = batch.names(batch_field::kModality, options_);
    types_ = batch.names(batch_field::kTypeName, options_);
    batch.require(modalities_.empty() || modalities_.size() == tokens_.size(),
                  "tokens and modalities differ in number");
    for (const std::string_view item : batch.strings(batch_field::kItem)) {
      const std::vector<std::int64_t> ids = Message(item, place_).integers(item_field::kId);
      items.emplace_back(ids.empty() ? 0 : ids.back(), item);
    }
    batch.require(!items.empty(), "it has no documents");
    std::ranges::stable_sort(items, {}, &Item::first);
  }

  [[nodiscard]] Record record(std::size_t index) const {
    const Message item(items[index].second, place_);
    const std::vector<std::string> titles = item.names(item_field::kTitle, options_);
    Record record{.place = place_, .is_prose = false};
    record.id = titles.empty() || titles.back().empty() ? std::to_string(items[index].first) : titles.back();

    std::vector<std::int64_t> ids = item.integers(item_field::kToken);
    std::vector<float> weights = item.floats(item_field::kWeight);
    for (const std::string_view bytes : item.strings(item_field::kField))
      append_old(Message(bytes, place_), ids, weights);
    item.require(ids.size() == weights.size(), "tokens and weights differ in number");
    std::vector<std::size_t> kept_before{0};  // tokens of weight 0 are dropped
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const auto id = static_cast<std::size_t>(ids[i]);
      item.require(id < tokens_.size() && !tokens_[id].empty(), "a document has a token that the batch lacks");
      const bool has_modality = !modalities_.empty() && !modalities_[id].empty();
      add_shown_token(record, has_modality ? modalities_[id] : kDefaultModality, tokens_[id], weights[i]);
      kept_before.push_back(record.tokens.size());
    }
    if (!types_.empty()) add_transactions(item, kept_before, record);
    return record;
  }

  using Item = std::pair<std::int64_t, std::string_view>;  // its number and its message
  std::vector<Item> items;

 private:
  static void append_old(const Message& field, std::vector<std::int64_t>& ids, std::vector<float>& weights) {
    std::ranges::copy(field.integers(old_field::kToken), std::back_inserter(ids));
    const std::vector<float> own = field.floats(old_field::kWeight);
    weights.insert(weights.end(), own.begin(), own.end());
    if (!own.empty()) return;
    for (const std::int64_t count : field.integers(old_field::kCount)) weights.push_back(static_cast<float>(count));
  }

  void add_transactions(const Message& item, std::span<const std::size_t> kept_before, Record& record) const {
    const std::vector<std::int64_t> starts = item.integers(item_field::kStart);
    const std::vector<std::int64_t> types = item.integers(item_field::kType);
    if (types.empty()) return;
    item.require(starts.size() == types.size() + 1 && std::ranges::is_sorted(starts) && starts.front() >= 0 &&
                     starts.back() < std::ssize(kept_before),
                 "a document's transactions do not fit its tokens");
    for (std::size_t x = 0; x < types.size(); ++x) {
      item.require(static_cast<std::size_t>(types[x]) < types_.size(), "a transaction has a type that the batch lacks");
      const std::string& type = types_[types[x]];
      const Range tokens{kept_before[starts[x]], kept_before[starts[x + 1]]};
      if (tokens.size() > (type == kDefaultTransaction ? 1 : 0)) record.transactions.push_back({type, tokens});
    }
  }

  SourceLine place_;
  std::string bytes_;
  const InputOptions& options_;
  std::vector<std::string> tokens_;
  std::vector<std::string> modalities_;
  std::vector<std::string> types_;
};

class Batches : public Stream<Record> {
 public:
  Batches(std::vector<Source> files, Reading& reading) : reading_(reading) {
    // Their names are often random, so they are read once only for their order.
    Reading uncounted{reading.options, reading.context};
    for (Source& file : files) {
      const Batch batch(file, uncounted);
      if (batch.items.empty()) {
        ++reading.skipped["batch of parent topics"];
      } else {
        files_.emplace(batch.items.front().first, std::move(file));
      }
    }
  }

  std::optional<Record> next() override {
    if (!batch_ || position_ == batch_->items.size()) {
      if (files_.empty()) return std::nullopt;
      batch_.emplace(files_.extract(files_.begin()).mapped(), reading_);
      position_ = 0;
    }
    return batch_->record(position_++);
  }

 private:
  Reading& reading_;
  std::multimap<std::int64_t, Source> files_;  // by their first documents
  std::optional<Batch> batch_;
  std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<Stream<Record>> read_batches(std::vector<Source> files, Reading& reading) {
  return std::make_unique<Batches>(std::move(files), reading);
}

}  // namespace topicsmith
