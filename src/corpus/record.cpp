#include "topicsmith/corpus/record.h"

#include <algorithm>
#include <utility>

namespace topicsmith {

std::uint32_t Record::modality_index(std::string_view name) {
  const auto index = static_cast<std::uint32_t>(std::ranges::find(modalities, name) - modalities.begin());
  if (index == kMaxModalities) throw InputError(place, "more than 1,000 modalities; | starts a modality");
  if (index == modalities.size()) modalities.emplace_back(name);
  return index;
}

std::vector<Record> read_batch(RecordSource& source) {
  constexpr std::size_t kBatchBytes = std::size_t{1} << 20;
  constexpr std::size_t kRecordBytes = 328;  // not its sizeof, since languages are learned by the batch
  std::vector<Record> batch;
  for (std::size_t bytes = 0; bytes < kBatchBytes;) {
    std::optional<Record> record = source.next();
    if (!record) break;
    bytes += kRecordBytes + record->text.size() + record->fields.size() + record->tokens.size() * sizeof(GivenToken);
    batch.push_back(std::move(*record));
  }
  return batch;
}

}  // namespace topicsmith
