#include "topicsmith/workspace/calls/service.h"

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/system/mapped_file.h"
#include "topicsmith/store/json_struct.h"
#include "topicsmith/workspace/calls/recording.h"

namespace topicsmith {

std::shared_ptr<const Workspace> Call::workspace() const { return service.current(); }

std::unique_ptr<PreparedCall> prepare_call(const Operation* operation) {
  auto call = std::make_unique<PreparedCall>();
  if (operation != nullptr) {
    call->operation = operation->name;
    operation->declare(*call);
  }
  call->options.group("common", [&] {
    call->options("threads", call->threads, "Threads to use; results do not depend on it",
                  {.usual = "one per core", .least = 1, .most = 256});
  });
  return call;
}

const Operation* find_operation(std::string_view name) {
  const auto found = std::ranges::find(all_operations(), name, &Operation::name);
  return found == all_operations().end() ? nullptr : &*found;
}

void set_from_json(const OptionTable& options, std::string_view json, Origin origin) {
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 16) throw UsageError("the arguments are nested too deeply");
    return true;
  };
  const Json given = Json::parse(json, is_shallow, false);
  if (!given.is_object()) throw UsageError("the arguments must be a JSON object, in UTF-8 and with finite numbers");
  options.set(given, origin);
}

void set_from_typed(const OptionTable& options, const std::map<std::string, std::vector<std::string>>& typed) {
  Json given = Json::object();
  for (const auto& [name, texts] : typed) given[name] = texts.size() == 1 ? Json(texts[0]) : Json(texts);
  options.set(given, {.is_typed = true});
}

std::string Service::call(Front front, std::string_view operation, std::string_view arguments, const Context& context,
                          const Attachments& attachments) {
  const Operation* found = find_operation(operation);
  if (found == nullptr) throw UsageError("there is no operation " + quote(operation));
  const std::unique_ptr<PreparedCall> call = prepare_call(found);
  set_from_json(call->options, arguments, {.may_name_files = front == Front::kPython});
  return run_for_json(*call, front, context, attachments);
}

std::string Service::run_for_json(const PreparedCall& call, Front front, const Context& context,
                                  const Attachments& attachments) {
  std::string json;
  const auto write = [&](Result& result) {
    result.write_json(result, speller_of(front), [&](std::string_view piece) { json += piece; });
  };
  run(call, write, context, attachments);
  return json;
}

void Service::run(const PreparedCall& call, FunctionRef<void(Result&)> use, const Context& context,
                  const Attachments& attachments) {
  with_threads(call.threads.value_or(0), [&] {
    const InvocationScope recording([&] { return invocation_of(call, attachments); });
    Result result = call.run({*this, root_, attachments, context});
    use(result);
  });
}

std::shared_ptr<const Workspace> Service::current() {
  const std::string stamp = Catalogue(root_, false).stamp();
  const std::scoped_lock lock(opening_);
  if (!workspace_ || stamp != stamp_ || MappedFile::any_is_altered(root_)) {
    workspace_.reset();  // if the next cannot be opened, this one must not serve
    workspace_ = std::make_shared<const Workspace>(Snapshot::read(root_), embedders_);
    stamp_ = stamp;
  }
  return workspace_;
}

}  // namespace topicsmith
