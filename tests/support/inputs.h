#pragma once

#include <fmt/core.h>
#include <zlib.h>

#include "support/files.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/input.h"

namespace topicsmith::test {

using testing::HasSubstr;

/// Each record as "id=text{modality/token:weight}<type:tokens>fields;".
inline std::string show(const Record& record) {
  std::string shown = record.id + "=" + (record.is_prose ? record.text : "");
  for (const GivenToken& token : record.tokens) {
    const std::string& modality = record.modalities[token.modality];
    shown += fmt::format("{{{}{}:{}}}", modality == kDefaultModality ? "" : modality + "/", token.text, token.weight);
  }
  for (const auto& [type, tokens] : record.transactions)
    shown += fmt::format("<{}:{}-{}>", type, tokens.begin, tokens.end);
  return shown + record.fields + ";";
}

class InputTest : public testing::Test {
 protected:
  std::string read(const std::string& name, const std::string& bytes, InputOptions options = {}) {
    options.paths = {folder_.write(name, bytes)};
    Input input(options, {});
    std::string shown;
    while (const auto record = input.next()) shown += show(*record);
    notes_ = join(input.reading().notes);
    dates_.clear();
    if (input.dates() != nullptr) input.dates()->for_each([&](Date date) { dates_.push_back(date); });
    return shown;
  }

  std::string error(const std::string& name, const std::string& bytes, const InputOptions& options = {}) {
    return message_of<Error>([&] { read(name, bytes, options); });
  }

  std::string gzip(const std::string& bytes) {
    gzFile file = gzopen((folder_ / "packed").c_str(), "wb");
    gzwrite(file, bytes.data(), bytes.size());
    gzclose(file);
    return read_file(folder_ / "packed");
  }

  TemporaryFolder folder_;
  std::string notes_;  // of the last read
  std::vector<Date> dates_;
};

}  // namespace topicsmith::test
