#pragma once

#include "topicsmith/api/arguments.h"
#include "topicsmith/api/page.h"
#include "topicsmith/api/service.h"
#include "topicsmith/search/conditions.h"
#include "topicsmith/store/json.h"

namespace topicsmith {

/// One call in progress.
struct Call {
  Service& service;
  Arguments& arguments;
  const Attachments& attachments;
  const Context& context;

  /// Once all the arguments are read; it refuses any others.
  [[nodiscard]] const std::filesystem::path& root() const {
    arguments.finish();
    return service.root();
  }
  /// The same.
  [[nodiscard]] std::shared_ptr<const Workspace> workspace() const {
    arguments.finish();
    return service.current();
  }
};

struct Operation {
  std::string_view name;
  std::string (*run)(Call&);
};

std::span<const Operation> model_operations();
std::span<const Operation> search_operations();
std::span<const Operation> assessment_operations();
std::span<const Operation> editing_operations();
std::span<const Operation> view_operations();

InputOptions input_of(Arguments& arguments, const Attachments& attachments);
ImportSettings import_settings_of(Arguments& arguments, const Attachments& attachments);
/// The member "training" has the keys of a settings file, and "config" names one.
TrainSettings training_of(Arguments& arguments, const Attachments& attachments);

/// From the member "where".
std::vector<Condition> conditions_of(Arguments& arguments);

/// The file under `key`, which "force" lets be replaced.
std::optional<PageFile> page_file_of(Arguments& arguments, const std::string& key);

/// A version or a trial, or where files may be named also another workspace.
std::optional<std::string> model_name_of(Call& call, const std::string& key);

}  // namespace topicsmith
