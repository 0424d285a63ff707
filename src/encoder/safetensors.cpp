#include "topicsmith/encoder/safetensors.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/base/raw_bytes.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/encoder/model_file.h"

namespace topicsmith {
namespace {

float from_bfloat16(std::uint32_t bits) { return std::bit_cast<float>(bits << 16); }

float from_float16(std::uint32_t bits) {
  // The exponents' biases differ by 112. The product also brings denormals into range.
  const float magnitude = std::bit_cast<float>((bits & 0x7fff) << 13) * 0x1p112F;
  const std::uint32_t infinite = (bits & 0x7c00) == 0x7c00 ? 0x7f800000 : 0;
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(magnitude) | infinite | ((bits & 0x8000) << 16));
}

bool all_finite(std::span<const float> values) {
  std::uint32_t carries = 0;  // only the highest exponent carries into the sign
  for (const float value : values) carries |= (std::bit_cast<std::uint32_t>(value) & 0x7f800000) + 0x00800000;
  return carries >> 31 == 0;
}

}  // namespace

Safetensors::Safetensors(const std::filesystem::path& path) : file_(path) {
  std::uint64_t length = 0;
  if (file_.size() >= sizeof length) file_.read(0, writable_bytes(std::span(&length, 1)));
  if (length == 0 || length > std::min<std::uint64_t>(file_.size() - sizeof length, 16 << 20))
    throw_damaged_model(name(), "it has no safetensors header");
  std::string bytes(length, '\0');
  file_.read(sizeof length, bytes);
  const ModelJson header(name(), bytes);
  const std::uint64_t start = sizeof length + length;
  for (auto [key, value] : header.as<simdjson::dom::object>(header.root(), "tensors")) {
    if (key == "__metadata__") continue;
    const ModelJson::Value entry(simdjson::dom::element{value});
    const auto begin = header.as<std::uint64_t>(entry["data_offsets"].at(0), "data_offsets");
    const auto end = header.as<std::uint64_t>(entry["data_offsets"].at(1), "data_offsets");
    if (begin > end) header.refuse("data_offsets");
    if (end > file_.size() - start) throw_damaged_model(name(), "it is cut short");
    Tensor tensor{
        std::string(key), std::string(header.get<std::string_view>(entry, "dtype")), {}, start + begin, end - begin};
    for (const ModelJson::Value size : header.get<simdjson::dom::array>(entry, "shape"))
      tensor.shape.push_back(header.as<std::uint64_t>(size, "shape"));
    tensors_.emplace(key, std::move(tensor));
  }
  // Shared bytes would let a small file ask for any amount of memory.
  std::uint64_t total = start;
  for (const auto& [key, tensor] : tensors_) total += tensor.bytes;
  if (total != file_.size()) throw_damaged_model(name(), "its tensors do not add up to its size");
}

const Tensor& Safetensors::find(const std::string& tensor, const std::vector<std::uint64_t>& shape) const {
  const auto entry = tensors_.find(tensor);
  if (entry == tensors_.end())
    throw InputError({name()},
                     fmt::format("there is no {}, so this is not the model that config.json describes", tensor));
  const Tensor& found = entry->second;
  if (!is_one_of(found.type, "F32 F16 BF16"))
    throw_unsupported_model(name(), "the type of weights " + quote(found.type));
  const auto suits = [](std::uint64_t size, std::uint64_t wanted) {
    return size > 0 && (wanted == 0 || size == wanted);
  };
  if (!std::ranges::equal(found.shape, shape, suits)) {
    throw InputError({name()}, fmt::format("{} is {}, so this is not the model that config.json describes", tensor,
                                           quote(fmt::to_string(fmt::join(found.shape, " × ")))));
  }
  double bytes = found.type == "F32" ? 4 : 2;  // cannot overflow
  for (const std::uint64_t size : found.shape) bytes *= static_cast<double>(size);
  if (bytes != static_cast<double>(found.bytes)) throw_damaged_model(name(), tensor + " has the wrong length");
  return found;
}

void Safetensors::read(const Tensor& tensor, std::uint64_t first, std::span<float> values) const {
  if (tensor.type == "F32") {
    file_.read(tensor.offset + 4 * first, writable_bytes(values));
  } else {
    std::vector<std::uint16_t> halves(values.size());
    file_.read(tensor.offset + 2 * first, writable_bytes(std::span(halves)));
    if (tensor.type == "F16") {
      std::ranges::transform(halves, values.begin(), [](std::uint16_t bits) { return from_float16(bits); });
    } else {
      std::ranges::transform(halves, values.begin(), [](std::uint16_t bits) { return from_bfloat16(bits); });
    }
  }
  if (!all_finite(values)) throw_damaged_model(name(), tensor.name + " holds values that are not numbers");
}

std::uint64_t Safetensors::checksum() const {
  constexpr std::size_t kBlock = 64 << 10;  // hashed while it is in the cache
  std::vector<std::uint64_t> hashes((file_.size() + kBlock - 1) / kBlock);
  parallel_for({}, {0, hashes.size()}, 64, [&](Range blocks) {
    std::string bytes;
    for (std::size_t i = blocks.begin; i < blocks.end; ++i) {
      bytes.resize(std::min(kBlock, file_.size() - i * kBlock));
      file_.read(i * kBlock, bytes);
      hashes[i] = hash_bytes(bytes);
    }
  });
  return hash_bytes(raw_bytes(hashes));
}

}  // namespace topicsmith
