#pragma once

#include "command.h"
#include "topicsmith/workspace/build.h"

// Options that several commands share.
namespace topicsmith::cli {

void add_input_options(Command& command, InputOptions& input);
void add_import_options(Command& command, ImportSettings& settings, std::string& workspace);
void add_modality_option(Command& command, std::vector<ModalityChoice>& modalities);
void add_hits_option(Command& command, std::size_t& hits, const std::string& help);
void add_train_options(Command& command, TrainSettings& settings);

}  // namespace topicsmith::cli
