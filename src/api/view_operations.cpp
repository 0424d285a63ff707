#include <array>

#include "topicsmith/api/operation.h"
#include "topicsmith/workspace/views.h"

namespace topicsmith {
namespace {

std::string run_topic_view(Call& call) {
  const std::string id = call.arguments.required("id");
  const std::size_t documents = call.arguments.count("documents", 10, 0, 20);
  return display_json(view_topic(*call.workspace(), id, documents));
}

std::string run_document_view(Call& call) {
  const std::string id = call.arguments.required("id");
  const std::optional<int> level = call.arguments.integer("level");
  return display_json(view_document(*call.workspace(), id, level));
}

std::string run_document_map(Call& call) {
  const std::optional<int> level = call.arguments.integer("level");
  return display_json(document_map(*call.workspace(), level, call.context));
}

std::string run_spectrum(Call& call) {
  const std::optional<int> level = call.arguments.integer("level");
  return display_json(topic_spectrum(*call.workspace(), level));
}

std::string run_report(Call& call) {
  const std::optional<PageFile> file = page_file_of(call.arguments, "path");
  if (!file) throw UsageError("path is missing");
  const ReportSettings settings{*file, call.arguments.count("documents", 0, 0, 20), call.arguments.texts("by")};
  return display_json(write_report(*call.workspace(), settings, call.context));
}

}  // namespace

std::span<const Operation> view_operations() {
  static constexpr auto kOperations = std::to_array<Operation>({
      {"topic", run_topic_view},
      {"document", run_document_view},
      {"document_map", run_document_map},
      {"spectrum", run_spectrum},
      {"report", run_report},
      {"overview", [](Call& call) { return display_json(overview(*call.workspace())); }},
  });
  return kOperations;
}

}  // namespace topicsmith
