#include "workbench.h"

#include <fmt/core.h>

#include "download.h"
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

Response answer_or_refuse(FunctionRef<Response()> answer) {
  const auto refusal = [](int status, const std::exception& error) {
    return Response::error(status, spell_options(error.what(), speller_of(Front::kServer)));
  };
  try {
    return answer();
  } catch (const UsageError& error) {
    return refusal(400, error);
  } catch (const Cancelled&) {
    return Response::error(503, "it was cancelled, or ran out of time");
  } catch (const Error& error) {
    return refusal(422, error);
  } catch (const std::exception& error) {
    return refusal(500, error);
  }
}

}  // namespace

Workbench::Workbench(const std::filesystem::path& root, int port)
    : service_(root), token_(random_secret()), http_(port) {
  (void)service_.current();
}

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
  const std::string path = request.target.substr(0, request.target.find('?'));
  const std::string route = request.method + " " + path;
  const std::string name = path.substr(path.rfind('/') + 1);
  const std::string arguments = request.body.empty() ? "{}" : request.body;
  if (route == "GET /") {
    const std::string nonce = random_secret();
    return {200, workbench_page(nonce), "text/html", page_policy(nonce, true)};
  }
  if (route == "GET /status") {
    // The job first: once it is seen to have ended, the stamp has its changes.
    const std::string job = job_.state();
    const Catalogue catalogue(service_.root(), false);
    const std::string stamp = fmt::format("{} {}", catalogue.stamp(), catalogue.assessment_count());
    return {200, fmt::format(R"({{"stamp":{},"job":{}}})", display_string(stamp), job)};
  }
  if (route == "GET /job") return job_.result();
  if (route == "POST /job/cancel") {
    job_.cancel();
    return {200, "{}"};
  }
  if (route == "POST /api/" + name && find_operation(name) != nullptr) return call(name, arguments, context);
  if (route == "POST /jobs/" + name && find_operation(name) != nullptr) {
    return job_.start(name, [this, name, arguments](const Context& own) { return call(name, arguments, own); });
  }
  if (route == "POST /download/" + name && is_download(name))
    return answer_or_refuse([&] { return download(service_, name, arguments, context); });
  return Response::error(404, "there is no such page or operation");
}

Response Workbench::call(const std::string& operation, const std::string& arguments, const Context& context) {
  return answer_or_refuse([&] { return Response{200, service_.call(Front::kServer, operation, arguments, context)}; });
}

}  // namespace topicsmith::server
