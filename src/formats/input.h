#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/corpus.h"
#include "topicsmith/formats/document_ids.h"
#include "topicsmith/formats/input_parts.h"
#include "topicsmith/formats/tables/date_column.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {

/// The documents of any files, folders and archives, all prose or all tokens, each with an id of its own.
class Input : public RecordSource {
 public:
  Input(InputOptions options, const Context& context);

  /// Those without an id are numbered on from `documents`, and no id may be `taken`.
  void continue_after(std::uint64_t documents, const Corpus* taken) { ids_.continue_after(documents, taken); }

  std::optional<Record> next() override;
  [[nodiscard]] std::optional<double> fraction_read() const override;

  /// For messages.
  [[nodiscard]] std::string name() const {
    return reading_.options.paths.empty() ? "the documents" : join(reading_.options.paths);
  }
  [[nodiscard]] bool has_documents() const { return !parts_.empty(); }
  [[nodiscard]] bool is_prose() const;
  [[nodiscard]] std::vector<std::string> formats() const;
  /// The dictionaries, co-occurrences and models among the files.
  [[nodiscard]] std::span<const InputPart> others() const { return others_; }
  /// Throws if there are any of those, or no documents.
  void require_only_documents() const;
  [[nodiscard]] Reading& reading() { return reading_; }

  // Once all is read.
  [[nodiscard]] bool has_field(std::string_view name) const;
  void require_field(const std::string& name, std::string_view advice) const;
  /// Before any were split.
  [[nodiscard]] std::uint64_t documents_read() const { return read_; }
  /// Whether some document came without an id.
  [[nodiscard]] bool has_numbered() const { return ids_.has_numbered(); }
  /// Documents whose text an earlier one of the input has.
  [[nodiscard]] std::uint64_t duplicates() const { return duplicates_; }
  /// Null if no document has a date.
  [[nodiscard]] const DateColumn* dates() const { return has_dates_ ? &dates_ : nullptr; }

 private:
  std::optional<Record> next_whole();
  std::optional<Record> next_passage();
  void finish();

  Reading reading_;
  std::vector<InputPart> parts_;
  std::vector<InputPart> others_;
  std::optional<std::uint64_t> total_bytes_ = 0;
  std::size_t part_ = 0;
  std::unique_ptr<Stream<Record>> records_;
  DocumentIds ids_{reading_};
  DateColumn dates_{reading_};
  SeenSet texts_{reading_.options.scratch_folder};
  std::uint64_t read_ = 0;
  std::uint64_t duplicates_ = 0;
  bool has_dates_ = false;
  bool finished_ = false;

  WordSplitter splitter_;
  Record whole_;  // that is being split, with its title as its text
  std::string body_;
  std::vector<std::string_view> passages_;  // of body_
  std::size_t passage_ = 0;
  std::optional<std::uint64_t> page_;  // of a PDF, where the last passage ended
};

}  // namespace topicsmith
