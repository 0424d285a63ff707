#include "served_workspace.h"

#include <fmt/core.h>

#include "download.h"
#include "refusal.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/workspace_files.h"
#include "upload_calls.h"
#include "workspace_state.h"

namespace topicsmith::server {
namespace {

namespace fs = std::filesystem;

std::string arguments_of(const Request& request) { return request.body.empty() ? "{}" : request.body; }

/// Of a new folder, whether it can be made.
bool is_writable(const fs::path& root) {
  fs::path nearest = fs::absolute(root);
  while (!fs::exists(nearest)) nearest = nearest.parent_path();
  try {
    require_writable(nearest);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

ServedWorkspace::ServedWorkspace(const fs::path& root)
    : tidier_(root), service_(root), drafts_(root), results_(root), uploads_(root) {
  if (state_of(root).has_model) (void)service_.current();
  if (!fs::exists(Catalogue::path_in(root))) {
    refuse_workspace_file(root);
    if (!is_free_for_workspace(root))
      throw Error(root.native() + " exists and is not a workspace. Name a new or empty folder");
  }
}

Response ServedWorkspace::answer(const Request& request, const Context& context) {
  const std::string route = request.route();
  const std::string name = route.substr(route.rfind('/') + 1);
  const Front front = front_of(request);
  if (route == "GET /status") return status();
  if (route == "GET /job") return job_.result();
  if (route == "GET /job/state") return {200, job_.await_state()};
  if (route == "POST /job/cancel") {
    job_.cancel();
    return {200, "{}"};
  }
  if (route == "GET /drafts") return {200, drafts_.all()};
  if (route == "POST /drafts") {
    drafts_.set(request.body);
    return {200, "{}"};
  }
  if (route == "GET /results") return {200, results_.list()};
  if (route == "GET /results/" + name) {
    const auto result = results_.find(parse_count(name).value_or(0));
    return result ? Response{200, *result} : Response::error(404, "that result is no longer kept");
  }
  if (auto response = answer_for_uploads(request, name, context)) return std::move(*response);
  if (find_operation(name) != nullptr) {
    const Work call = [this, front, name, arguments = arguments_of(request)](const Context& own) {
      const auto work = [&] { return queue_.run([&] { return service_.call(front, name, arguments, own); }, own); };
      return Response{200, heavy_.run(name, work, own)};
    };
    if (route == "POST /api/" + name) return call(context);
    if (route == "POST /jobs/" + name) return start_job(request, name, call);
  }
  if (route == "POST /download/" + name && is_download(name)) {
    const auto work = [&] { return download(service_, front, name, arguments_of(request), context); };
    return heavy_.run(fs::path(name).stem().native(), work, context);
  }
  return Response::error(404, "there is no such page or operation");
}

Response ServedWorkspace::status() {
  const std::string job = job_.state();  // first: once it is seen to have ended, the stamp has its changes
  const WorkspaceState state = state_of(service_.root());
  return {200,
          fmt::format(R"({{"stamp":{},"ready":{},"job":{},"workspace":{},"documents":{},"writable":{}}})",
                      display_string(state.stamp), state.has_model, job,
                      display_string(workspace_name(service_.root())), state.documents, is_writable(service_.root()))};
}

std::shared_ptr<BodySink> ServedWorkspace::receive(const Request& request) {
  return uploads_.receive(request.parameter("name"), parse_count(request.header("content-length")).value_or(0));
}

std::optional<Response> ServedWorkspace::answer_for_uploads(const Request& request, const std::string& name,
                                                            const Context& context) {
  const std::string route = request.route();
  if (request.sink) return request.sink->finish();
  if (route == "POST /uploads/discard") discard_uploads(uploads_, arguments_of(request));
  if (route == "POST /uploads/discard" || route == "GET /uploads") return Response{200, list_uploads(uploads_)};
  if (route != "POST /uploads/" + name || !is_one_of(name, "preview build import")) return std::nullopt;
  const Work work = [this, name, front = front_of(request), arguments = arguments_of(request)](const Context& own) {
    const auto call = [&] { return call_on_uploads(service_, uploads_, front, name, arguments, own); };
    return without_upload_folder(answer_or_refuse(front, [&] { return Response{200, queue_.run(call, own)}; }),
                                 uploads_);
  };
  return name == "preview" ? work(context) : start_job(request, name, work);
}

Response ServedWorkspace::start_job(const Request& request, const std::string& operation, const Work& work) {
  return job_.start(operation,
                    [=, this, front = front_of(request), arguments = arguments_of(request)](const Context& own) {
                      Job::Outcome outcome;
                      std::int64_t erased_at = 0;
                      outcome.response = answer_or_refuse(front, [&] {
                        erased_at = state_of(service_.root()).erased_at;
                        return work(own);
                      });
                      try {
                        // After an erasure, the result may tell of what was erased.
                        if (outcome.response.status == 200 && state_of(service_.root()).erased_at == erased_at)
                          outcome.kept_as = results_.add(operation, arguments, outcome.response.body);
                      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the job itself has succeeded
                      }
                      return outcome;
                    });
}

}  // namespace topicsmith::server
