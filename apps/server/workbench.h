#pragma once

#include <filesystem>

#include "served_workspace.h"

namespace topicsmith::server {

/// The page and the API of one workspace; see docs/workbench.md.
class Workbench {
 public:
  Workbench(const std::filesystem::path& root, int port);

  /// With the token, without which nothing is answered.
  [[nodiscard]] std::string address() const;

  void run(const std::atomic<bool>& stop);

 private:
  [[nodiscard]] std::optional<Response> check(const Request& request) const;
  Response answer(const Request& request, const Context& context);

  ServedWorkspace workspace_;
  std::string token_;
  HttpServer http_;
};

}  // namespace topicsmith::server
