#pragma once

#include "topicsmith/formats/input_parts.h"
#include "topicsmith/model/outside_model.h"

namespace topicsmith {

/// Reads a model in any form: BigARTM's file, a saved folder, or Φ as a table.
OutsideModel read_outside_model(const InputPart& part, Reading& reading);

}  // namespace topicsmith
