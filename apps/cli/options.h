#pragma once

#include "command.h"
#include "topicsmith/api/page.h"
#include "topicsmith/curation/level_trainer.h"
#include "topicsmith/workspace/build.h"

// Options that several commands share.
namespace topicsmith::cli {

void add_input_options(Command& command, InputOptions& input);
void add_import_options(Command& command, ImportSettings& settings, std::string& workspace);
void add_modality_option(Command& command, std::vector<ModalityChoice>& modalities);
void add_hits_option(Command& command, std::size_t& hits, const std::string& help);
/// `topics` takes the place of the usual --topics.
void add_train_options(Command& command, TrainSettings& settings, const std::function<void()>& topics = {});
void add_topics_option(Command& command, std::vector<int>& topics, const std::string& help);

/// --measure and --good.
void add_yardstick_options(Command& command, TopicMeasure& judged_by, const std::function<void(Cut)>& set_good,
                           const std::string& usual);

/// --plot and --force. The path stays empty without them.
void add_plot_options(Command& command, PageFile& file);

void add_checkpoint_option(Command& command, TrainSettings& settings);

}  // namespace topicsmith::cli
