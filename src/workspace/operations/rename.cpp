#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/story/members.h"
#include "topicsmith/workspace/story/narrator.h"

namespace topicsmith {

ModelList rename_model(const std::filesystem::path& root, std::int64_t version, const std::string& name,
                       const Context& context) {
  constexpr std::size_t kMostBytes = 200;
  if (name.size() > kMostBytes) throw UsageError("a model's name may have up to 200 bytes");
  Change change(root, false);
  (void)find_model(change.state(), std::to_string(version));
  change.commit("rename", context, Narrator::naming_summary(version, checked_name(name)));
  return list_models(root);
}

struct RenameOperation {
  std::int64_t model = 0;
  std::string name;

  void declare(OptionTable& add) {
    add("model", model, "A version, such as 2", {.flag = "MODEL", .required = true});
    add("name", name, "Your own name for it; none takes that off", {.flag = "NAME"});
  }

  [[nodiscard]] ModelList run(const Call& call) const { return rename_model(call.root, model, name, call.context); }
};

Operation rename_operation() {
  return operation<RenameOperation>("Give a model a name", "topicsmith rename news 2 'For the report'");
}

}  // namespace topicsmith
