#include "topicsmith/api/service.h"

#include <algorithm>

#include "topicsmith/api/operation.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

namespace {

const Operation* find_operation(std::string_view name) {
  for (const std::span<const Operation> group :
       {model_operations(), search_operations(), assessment_operations(), editing_operations(), view_operations()}) {
    const auto found = std::ranges::find(group, name, &Operation::name);
    if (found != group.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

bool Service::has_operation(std::string_view name) { return find_operation(name) != nullptr; }

std::string Service::call(std::string_view operation, std::string_view arguments, const Context& context,
                          const Attachments& attachments) {
  const Operation* found = find_operation(operation);
  if (found == nullptr) throw UsageError("there is no operation " + quote(operation));
  Arguments given(arguments, may_name_files_);
  const int threads = given.integer("threads", 1, 256).value_or(0);
  Call call{*this, given, attachments, context};
  std::string result;
  with_threads(threads, [&] { result = found->run(call); });
  return result;
}

std::shared_ptr<const Workspace> Service::current() {
  const std::string stamp = Catalogue(root_, false).stamp();
  const std::scoped_lock lock(opening_);
  if (!workspace_ || stamp != stamp_) {
    workspace_ = std::make_shared<const Workspace>(root_);
    stamp_ = stamp;
  }
  return workspace_;
}

}  // namespace topicsmith
