#pragma once

#include <span>
#include <string>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/model/outside_model.h"

namespace topicsmith {

/// Reads what `ARTM.save` writes: Φ, or n_wt in the same layout.
OutsideLevel read_model_file(const Source& source, Reading& reading);

bool is_model_file(const FileStart& start);

/// Whether the file is one that makes its folder a saved model.
bool is_saved_phi(const Source& file);

/// Reads a folder that `dump_artm_model`, TopicNet or hARTM saved. Its pickles are never opened.
OutsideModel read_model_folder(std::span<const Source> files, Reading& reading);

/// A file that `ARTM.load` reads is a zero byte, and then this for each slice of the rows.
std::string model_file_message(const Vocabulary& tokens, const Level& level, Range rows);

}  // namespace topicsmith
