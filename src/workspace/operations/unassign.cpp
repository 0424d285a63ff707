#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/stored_corrections.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

CorrectionList unassign(const std::filesystem::path& root, const std::optional<std::vector<std::string>>& documents,
                        const Context& context) {
  Change change(root, false);
  std::set<std::string> named;
  if (documents) named.insert(documents->begin(), documents->end());
  std::vector<DocumentCorrection> left;
  std::vector<DocumentCorrection> taken;
  for (DocumentCorrection& correction : load_corrections(change.state()))
    (!documents || named.erase(correction.document) > 0 ? taken : left).push_back(std::move(correction));
  if (!named.empty()) throw UsageError(quote(*named.begin()) + " has no correction; `assign` lists those that do");
  if (taken.empty()) throw UsageError("there are no corrections to clear");
  CorrectionList list = describe_corrections(Workspace(change.state()), taken);
  store_corrections(change, std::move(left));
  change.commit("assign", context, "cleared " + count_of(taken.size(), "correction"));
  return list;
}

struct UnassignOperation {
  std::vector<std::string> documents;
  bool all = false;

  void declare(OptionTable& add) {
    add("documents", documents, "The documents' ids", {.flag = "DOC"});
    add("all", all, "Clear every correction");
  }

  [[nodiscard]] CorrectionList run(const Call& call) const {
    if (all != documents.empty()) throw UsageError("name the documents to clear, or else give ‹all=true›");
    return unassign(call.root, all ? std::nullopt : std::optional(documents), call.context);
  }
};

Operation unassign_operation() {
  return operation<UnassignOperation>("Take corrections off, so that the model's topics show again",
                                      "topicsmith assign news a17 --clear");
}

}  // namespace topicsmith
