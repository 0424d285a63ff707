#pragma once

#include <filesystem>

#include "change_queue.h"
#include "heavy_calls.h"
#include "job.h"
#include "kept_work.h"
#include "own_folder.h"
#include "topicsmith/workspace/calls/service.h"
#include "uploads.h"

namespace topicsmith::server {

/// The routes of one workspace, or of a folder that is to become one. Many threads may call it.
class ServedWorkspace {
 public:
  /// Throws if the folder is something else, or damaged.
  explicit ServedWorkspace(const std::filesystem::path& root);

  [[nodiscard]] const std::filesystem::path& root() const { return service_.root(); }

  /// For the body of POST /uploads.
  std::shared_ptr<BodySink> receive(const Request& request);
  Response answer(const Request& request, const Context& context);

 private:
  using Work = std::function<Response(const Context&)>;

  Response status();
  std::optional<Response> answer_for_uploads(const Request& request, const std::string& name, const Context& context);
  Response start_job(const Request& request, const std::string& operation, const Work& work);

  OwnFolderTidier tidier_;
  Service service_;
  Drafts drafts_;
  Results results_;
  Uploads uploads_;
  ChangeQueue queue_;
  HeavyCalls heavy_;
  Job job_;  // last, since its thread uses the others
};

}  // namespace topicsmith::server
