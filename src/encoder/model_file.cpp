#include "topicsmith/encoder/model_file.h"

#include <fmt/core.h>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/random_access_file.h"

namespace topicsmith {

void throw_damaged_model(const std::string& file, std::string_view cause) {
  throw InputError({file}, fmt::format("the file is damaged: {}. Delete it and get it again", cause));
}

void throw_unsupported_model(const std::string& file, std::string_view what) {
  throw InputError({file}, fmt::format("{} is not supported. Choose a BERT sentence model such as all-MiniLM-L6-v2, or "
                                       "encode the texts elsewhere and give them as ‹vectors›",
                                       what));
}

std::string read_model_file(const std::filesystem::path& path) {
  const RandomAccessFile file(path);
  if (file.size() > 128 << 20) throw_damaged_model(path, "it is far too large");
  std::string bytes;
  bytes.reserve(file.size() + simdjson::SIMDJSON_PADDING);  // so that the parser needs no copy
  bytes.resize(file.size());
  file.read(0, bytes);
  return bytes;
}

ModelJson::ModelJson(std::string name, const std::string& bytes) : name_(std::move(name)) {
  simdjson::dom::parser parser;
  if (parser.parse_into_document(document_, bytes).error() != simdjson::SUCCESS)
    throw_damaged_model(name_, "its JSON is not valid");
}

void ModelJson::refuse(std::string_view key) const { throw_damaged_model(name_, quote(key) + " is missing or wrong"); }

}  // namespace topicsmith
