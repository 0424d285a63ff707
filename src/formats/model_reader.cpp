#include "topicsmith/formats/model_reader.h"

#include <algorithm>

#include "topicsmith/formats/bigartm/framing.h"
#include "topicsmith/formats/bigartm/model_file.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/tables/phi_table.h"

namespace topicsmith {

OutsideModel read_outside_model(const InputPart& part, Reading& reading) {
  if (std::ranges::any_of(part.files, is_saved_phi)) return read_model_folder(part.files, reading);
  const Source& file = part.files.front();
  const auto framing = framing_of(ByteReader(file, reading).peek());
  if (framing == Framing::kDictionary) throw InputError({file.name}, "this is a dictionary, not a model");
  return {{framing ? read_model_file(file, reading) : read_phi_table(file, reading)}};
}

}  // namespace topicsmith
