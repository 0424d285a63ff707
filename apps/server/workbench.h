#pragma once

#include <filesystem>

#include "served_workspace.h"

namespace topicsmith::server {

/// The page, and who may call its workspace; see docs/workbench.md.
class Workbench {
 public:
  /// With an empty `root`, the page names a workspace in the current folder.
  Workbench(const std::filesystem::path& root, int port);

  /// With the token, without which nothing is answered.
  [[nodiscard]] std::string address() const;
  /// One that other users may see: it leads to the first only once, and only for a program of this user.
  [[nodiscard]] std::string address_for_opener();

  void run(const std::atomic<bool>& stop);

 private:
  std::optional<Response> admit(Request& request);
  std::optional<Response> check(const Request& request);
  Response answer(const Request& request, const Context& context);
  void open(const std::string& arguments);
  [[nodiscard]] ServedWorkspace* workspace();

  std::mutex opening_;
  std::unique_ptr<ServedWorkspace> workspace_;  // set once
  std::string token_;
  std::optional<std::string> ticket_;
  HttpServer http_;
};

}  // namespace topicsmith::server
