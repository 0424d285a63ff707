#pragma once

#include <filesystem>

#include "job.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::server {

/// The page and the API of one workspace; see docs/workbench.md.
class Workbench {
 public:
  /// Throws unless the workspace has a model.
  Workbench(const std::filesystem::path& root, int port);

  /// With the token, without which nothing is answered.
  [[nodiscard]] std::string address() const;

  void run(const std::atomic<bool>& stop);

 private:
  [[nodiscard]] std::optional<Response> check(const Request& request) const;
  Response answer(const Request& request, const Context& context);
  Response call(const std::string& operation, const std::string& arguments, const Context& context);

  Service service_;
  std::string token_;
  HttpServer http_;
  Job job_;
};

}  // namespace topicsmith::server
