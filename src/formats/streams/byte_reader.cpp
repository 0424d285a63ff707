#include "topicsmith/formats/streams/byte_reader.h"

#include <utility>

#include "topicsmith/base/scratch.h"
#include "topicsmith/base/system/random_access_file.h"
#include "topicsmith/formats/streams/unpacking.h"

namespace topicsmith {
namespace {

class CountedBytes : public ByteStream {
 public:
  CountedBytes(std::unique_ptr<ByteStream> bytes, std::uint64_t& count)
      : first(bytes->next().value_or("")), bytes_(std::move(bytes)), count_(count) {}

  std::optional<std::string_view> next() override {
    const auto piece = first.empty() ? bytes_->next() : std::exchange(first, {});
    if (piece) count_ += piece->size();
    return piece;
  }

  std::string_view first;  // until it is given

 private:
  std::unique_ptr<ByteStream> bytes_;
  std::uint64_t& count_;
};

}  // namespace

void refuse_overpacked(const std::string& name) {
  throw InputError({name},
                   "over 256 MB of it unpack from a hundredth of that size, which is past the limit. If it is "
                   "real text, unpack it first");
}

ByteReader::ByteReader(const Source& source, Reading& reading) : name_(source.name), reading_(reading) {
  auto stored = std::make_unique<CountedBytes>(source.open(), reading.bytes);
  const std::string_view start = stored->first;
  stored_ = std::move(stored);
  unpacked_ = unpack(*stored_, start, name_);
}

std::optional<std::string_view> ByteReader::read() {
  reading_.context.check();
  if (!unpacked_) return stored_->next();
  if (!ahead_.empty()) ahead_.pop_front();
  if (ahead_.empty()) {
    // Unpacking runs ahead while the ratio is suspect, so a bomb is refused before any of it is parsed.
    const std::uint64_t start = reading_.bytes;
    for (std::uint64_t held = 0; held >= kMaxPackingRatio * (reading_.bytes - start);) {
      if (held > kMaxItemBytes) refuse_overpacked(name_);
      const auto piece = unpacked_->next();
      if (!piece) break;
      held += ahead_.emplace_back(*piece).size();
    }
  }
  if (ahead_.empty()) return std::nullopt;
  return ahead_.front();
}

std::optional<std::string_view> ByteReader::next() { return peeked_ ? std::exchange(peeked_, {}) : read(); }

std::string_view ByteReader::peek() {
  peeked_ = next();
  return peeked_.value_or("");
}

std::string ByteReader::rest() {
  std::string bytes;
  while (const auto piece = next()) {
    if (bytes.size() + piece->size() > kMaxItemBytes) throw InputError({name_}, "it is over the limit of 256 MB");
    bytes += *piece;
  }
  return bytes;
}

Source seekable(const Source& file, Reading& reading) {
  ByteReader bytes(file, reading);
  if (file.read_at && !bytes.is_packed()) return file;
  if (file.on_disk && !bytes.is_packed()) {
    const auto disk = std::make_shared<RandomAccessFile>(file.name);
    return stored_source(file, disk->size(), [disk](std::uint64_t at, std::span<char> to) { disk->read(at, to); });
  }
  const auto copy = std::make_shared<Scratch>(reading.options.scratch_folder);
  while (const auto piece = bytes.next()) copy->append(*piece);
  return stored_source(file, copy->size(), [copy](std::uint64_t at, std::span<char> to) { copy->read(at, to); });
}

}  // namespace topicsmith
