#include "topicsmith/formats/streams/parquet.h"

#include "topicsmith/base/strings.h"

namespace topicsmith {

ParquetReader& parquet_reader() {
  static ParquetReader reader;
  return reader;
}

Source through_parquet_reader(Source file) {
  if (!parquet_reader() || !file.on_disk || !is_one_of(file.extension(), "parquet pq")) return file;
  // The size is only a guide to progress, and to what a folder mostly holds.
  return {file.name, file.path + ".jsonl", file.size, [path = file.name] { return parquet_reader()(path); }};
}

}  // namespace topicsmith
