#include "topicsmith/base/seen_set.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/hash.h"

namespace topicsmith {

SeenSet::SeenSet(std::filesystem::path scratch_folder)
    : folder_(std::move(scratch_folder)), buckets_(std::make_unique<Scratch>(folder_)) {
  buckets_->write_values<Bucket>(0, std::array<Bucket, 2>{});
}

std::optional<std::uint64_t> SeenSet::add(std::string_view text, std::uint64_t number) {
  const Entry added{hash_bytes(text, 1), hash_bytes(text, 2) | 1, number};
  for (Bucket bucket;; split_buckets()) {
    const std::uint64_t first = (added.place >> (64 - bits_)) * bucket.size();
    buckets_->read_values<Entry>(first, bucket);
    for (std::size_t i = 0; i < bucket.size(); ++i) {
      if (bucket[i].place == added.place && bucket[i].check == added.check) return bucket[i].number;
      if (bucket[i].check != 0) continue;
      buckets_->write_values<Entry>(first + i, {&added, 1});
      return std::nullopt;
    }
  }
}

void SeenSet::split_buckets() {
  // In a file, each string costs two system calls. This many buckets take 12 MB, and hold about 300,000.
  constexpr int kBitsInMemory = 13;
  auto doubled = std::make_unique<Scratch>(bits_ < kBitsInMemory ? std::filesystem::path() : folder_);
  Bucket bucket;
  for (std::uint64_t index = 0; index < std::uint64_t{1} << bits_; ++index) {
    buckets_->read_values<Entry>(index * bucket.size(), bucket);
    std::array<Bucket, 2> halves{};
    std::ranges::partition_copy(bucket, halves[1].begin(), halves[0].begin(),
                                [&](const Entry& entry) { return (entry.place >> (63 - bits_)) % 2 == 1; });
    doubled->write_values<Bucket>(2 * index, halves);
  }
  buckets_ = std::move(doubled);
  ++bits_;
}

}  // namespace topicsmith
