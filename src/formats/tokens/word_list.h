#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/corpus/record.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// The words that the numbers of a count file stand for.
class WordList {
 public:
  /// A word a line, in UCI's case with its modality after it; or each with its number, as gensim writes.
  /// With no file, words are named by their numbers.
  WordList(const std::optional<Source>& file, InputFormat format, Reading& reading);

  /// Nothing if there is no file.
  [[nodiscard]] std::optional<std::uint64_t> size() const;
  /// Throws unless there is such a word, counted from `first`.
  void check(std::uint64_t number, std::uint64_t first, const SourceLine& place) const;
  /// Adds word `index`, counted from 0.
  void add_to(Record& record, std::uint64_t index, double count) const;

 private:
  struct Word {
    std::string text;
    std::string modality{kDefaultModality};
  };

  bool read_numbered(std::span<const std::string> lines);

  std::optional<std::string> name_;
  std::vector<Word> words_;
};

/// The vocabulary among the files beside a count file, by the names that BigARTM, gensim and LDA-C give it.
std::optional<Source> find_word_list(const Source& counts, std::span<const Source> neighbours, Reading& reading);

}  // namespace topicsmith
