#pragma once

#include <optional>
#include <vector>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Files that one reader takes.
struct InputPart {
  InputFormat format;
  std::vector<Source> files;         // one, except for text files, batches and a model's folder
  std::optional<Source> vocabulary;  // of a count file
};

/// Finds out what the options' paths hold, looking into folders and archives. Throws for an option that suits none.
std::vector<InputPart> find_input_parts(Reading& reading);

/// A file, folder or archive that the user named as a dictionary, co-occurrences or a model.
InputPart named_part(const std::string& path, InputFormat format, Reading& reading);

}  // namespace topicsmith
