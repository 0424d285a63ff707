#pragma once

#include <filesystem>
#include <mutex>

#include "job.h"
#include "kept_work.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::server {

/// The routes of one workspace, or of a folder that is to become one. Many threads may call it.
class ServedWorkspace {
 public:
  /// Throws if the folder is something else, or damaged.
  explicit ServedWorkspace(const std::filesystem::path& root);

  Response answer(const Request& request, const Context& context);

 private:
  using Work = std::function<std::string(const Context&)>;

  Response status();
  /// Tries again for a while, if another change holds the workspace.
  std::string in_turn(const Work& work, const Context& context);
  Response start_job(const Request& request, const std::string& operation, const Work& work);

  Service service_;
  Drafts drafts_;
  Results results_;
  std::mutex queue_;  // of the changes that wait
  Job job_;           // last, since its thread uses the others
};

}  // namespace topicsmith::server
