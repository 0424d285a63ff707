#include "workbench.h"

#include <fmt/core.h>

#include "refusal.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/process.h"
#include "topicsmith/workspace/page/page.h"

namespace topicsmith::server {
namespace {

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
  const std::string_view target = request.target;
  for (const std::string_view pair : split(target.substr(std::min(target.find('?'), target.size())), "?&")) {
    if (pair.starts_with("token=")) return std::string(pair.substr(6));
  }
  return "";
}

}  // namespace

Workbench::Workbench(const std::filesystem::path& root, int port)
    : workspace_(root), token_(random_secret()), http_(port) {}

std::string Workbench::address() const { return fmt::format("http://127.0.0.1:{}/?token={}", http_.port(), token_); }

void Workbench::run(const std::atomic<bool>& stop) {
  http_.run([this](const Request& request) { return check(request); },
            [this](const Request& request, const Context& context) { return answer(request, context); }, stop);
}

std::optional<Response> Workbench::check(const Request& request) const {
  // Any port, since an SSH tunnel may change it. A name that an attacker's DNS points here is neither of these.
  const std::string host = ascii_lower(request.header("host"));
  const std::size_t colon = std::min(host.find(':'), host.size());
  if (!is_one_of(host.substr(0, colon), "127.0.0.1 localhost") ||
      (colon < host.size() && !parse_count(host.substr(colon + 1))))
    return Response::error(403, "this server answers only as 127.0.0.1 or localhost");
  if (request.headers.contains("origin") && request.header("origin") != "http://" + host)
    return Response::error(403, "other sites may not call this server");
  if (!is_same_secret(given_token(request), token_))
    return Response::error(401, "open the whole address that `topicsmith serve` printed, with its token");
  return std::nullopt;
}

Response Workbench::answer(const Request& request, const Context& context) {
  if (request.route() == "GET /") {
    const std::string nonce = random_secret();
    return {200, workbench_page(nonce), "text/html", page_policy(nonce, true)};
  }
  return answer_or_refuse(front_of(request), [&] { return workspace_.answer(request, context); });
}

}  // namespace topicsmith::server
