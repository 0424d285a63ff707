#include "topicsmith/formats/outside_files.h"

#include <algorithm>

#include "topicsmith/formats/bigartm/framing.h"
#include "topicsmith/formats/bigartm/model_file.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/file_tree.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/formats/tables/phi_table.h"

namespace topicsmith {

OutsideModel read_outside_model(const InputPart& part, Reading& reading) {
  if (std::ranges::any_of(part.files, is_saved_phi)) return read_model_folder(part.files, reading);
  const Source& file = part.files.front();
  const auto framing = framing_of(ByteReader(file, reading).peek());
  if (framing == Framing::kDictionary) throw InputError({file.name}, "this is a dictionary, not a model");
  return {{framing ? read_model_file(file, reading) : read_phi_table(file, reading)}};
}

InputPart named_part(const std::string& path, InputFormat format, Reading& reading) {
  std::vector<Source> files;
  if (std::filesystem::is_directory(path)) {
    files = list_folder(path, reading);
  } else {
    const Source file = file_source(path, reading.context);
    ByteReader bytes(file, reading);
    if (const auto kind = foreign_kind(file, bytes.peek())) refuse_foreign(file, *kind);
    if (!is_archive(bytes.peek())) return {format, {file}};
    files = list_archive(file, reading);
  }
  if (format == InputFormat::kModel && std::ranges::any_of(files, is_saved_phi)) return {format, files};
  if (files.size() > 1) std::erase_if(files, [](const Source& file) { return file.file_name() != "phi.csv"; });
  if (files.size() != 1) throw InputError({path}, "it is not plain which of its files is meant. Name the file");
  return {format, files};
}

}  // namespace topicsmith
