#include "workbench.h"

#include <fmt/core.h>

#include "refusal.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/desktop.h"
#include "topicsmith/base/system/process.h"
#include "topicsmith/formats/workspace_files.h"
#include "topicsmith/workspace/page/page.h"

namespace topicsmith::server {
namespace {

namespace fs = std::filesystem;

std::string random_secret() { return fmt::format("{:016x}{:016x}", secret_bits(), secret_bits()); }

/// Its time tells nothing of where they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  int difference = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

std::string given_token(const Request& request) {
  if (const std::string header = request.header("authorization"); header.starts_with("Bearer "))
    return header.substr(7);
  return request.parameter("token");
}

/// What a person sees at an old address.
Response page_without_token() {
  return {401, R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark"><title>Topicsmith</title></head>
<body style="font: 1.1rem/1.5 system-ui, sans-serif; max-width: 34rem; margin: 15vh auto; padding: 0 1rem"><main>
<h1>Open the new address</h1><p>The workbench gets a new address each time that it starts. Open the whole address that
<code>topicsmith serve</code> printed. Your work is kept.</p></main></body></html>
)",
          "text/html", "default-src 'none'; style-src 'unsafe-inline'"};
}

/// Those of the current folder, and those that only have uploads so far.
std::string list_workspaces() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(".")) {
    std::error_code unseen;
    const std::string name = entry.path().filename();
    if (entry.is_symlink(unseen) || name.starts_with('.')) continue;
    if (fs::exists(Catalogue::path_in(name), unseen) || fs::exists(workbench_folder(name), unseen))
      names.push_back(name);
  }
  std::ranges::sort(names);
  for (std::string& name : names) name = display_string(name);
  return fmt::format(R"({{"folder":{},"workspaces":[{}]}})", display_string(fs::current_path().native()),
                     join(names, ","));
}

Refusal no_workspace() { return {409, "name a workspace first"}; }

}  // namespace

Workbench::Workbench(const fs::path& root, int port)
    : workspace_(root.empty() ? nullptr : std::make_unique<ServedWorkspace>(root)),
      token_(random_secret()),
      http_(port) {}

std::string Workbench::address() const { return fmt::format("http://127.0.0.1:{}/?token={}", http_.port(), token_); }

std::string Workbench::address_for_opener() {
  return fmt::format("http://127.0.0.1:{}/?open={}", http_.port(), ticket_.emplace(random_secret()));
}

void Workbench::run(const std::atomic<bool>& stop) {
  const auto handle = [this](const Request& request, const Context& context) {
    return answer_or_refuse(front_of(request), [&] { return answer(request, context); });
  };
  http_.run([this](Request& request) { return admit(request); }, handle, stop);
}

ServedWorkspace* Workbench::workspace() {
  const std::scoped_lock lock(opening_);
  return workspace_.get();
}

std::optional<Response> Workbench::admit(Request& request) {
  if (auto refusal = check(request)) return refusal;
  if (request.route() != "POST /uploads") return std::nullopt;
  Response refusal = answer_or_refuse(front_of(request), [&] {
    if (workspace() == nullptr) throw no_workspace();
    request.sink = workspace()->receive(request);
    return Response();
  });
  return request.sink ? std::nullopt : std::optional(std::move(refusal));
}

std::optional<Response> Workbench::check(const Request& request) {
  // Any port, since an SSH tunnel may change it. A name that an attacker's DNS points here is neither of these.
  const std::string host = ascii_lower(request.header("host"));
  const std::size_t colon = std::min(host.find(':'), host.size());
  if (!is_one_of(host.substr(0, colon), "127.0.0.1 localhost") ||
      (colon < host.size() && !parse_count(host.substr(colon + 1))))
    return Response::error(403, "this server answers only as 127.0.0.1 or localhost");
  if (request.headers.contains("origin") && request.header("origin") != "http://" + host)
    return Response::error(403, "other sites may not call this server");
  if (is_same_secret(given_token(request), token_)) return std::nullopt;
  if (request.route() != "GET /")
    return Response::error(401, "open the whole address that `topicsmith serve` printed, with its token");
  if (!ticket_ || !is_same_secret(request.parameter("open"), *ticket_) ||
      !is_own_connection(request.client_port, http_.port()))
    return page_without_token();
  ticket_.reset();
  return Response{.status = 303, .headers = {{"Location", "/?token=" + token_}}};
}

Response Workbench::answer(const Request& request, const Context& context) {
  const std::string route = request.route();
  if (route == "GET /") {
    const std::string nonce = random_secret();
    return {200, workbench_page(nonce), "text/html", page_policy(nonce, true)};
  }
  if (route == "POST /workspaces") {
    open(request.body);
    return {200, "{}"};
  }
  if (ServedWorkspace* served = workspace()) return served->answer(request, context);
  if (route == "GET /workspaces") return {200, list_workspaces()};
  if (route == "GET /drafts") return {200, "{}"};
  if (route != "GET /status") throw no_workspace();
  return {200, R"({"stamp":"","ready":false,"job":null,"workspace":null,"documents":0,"writable":true})"};
}

void Workbench::open(const std::string& arguments) {
  std::string name;
  OptionTable options;
  options("name", name, "", {.required = true});
  set_from_json(options, arguments);
  if (name.starts_with('.') || name.find('/') != std::string::npos || checked_path(name) != name ||
      fs::is_symlink(name))
    throw UsageError(quote(name) + " cannot be a workspace's name here. Give a plain name, such as reviews");
  const std::scoped_lock lock(opening_);
  if (workspace_ && workspace_->root() != name)
    throw Refusal(409, "another workspace is open. To change it, start the workbench again");
  if (!workspace_) workspace_ = std::make_unique<ServedWorkspace>(name);
}

}  // namespace topicsmith::server
