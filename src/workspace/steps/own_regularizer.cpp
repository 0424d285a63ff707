#include "topicsmith/workspace/steps/own_regularizer.h"

#include <fmt/core.h>

#include "topicsmith/base/error.h"

namespace topicsmith {
namespace {

constexpr std::string_view kUnstoredRegularizer =
    "this model was trained with a regulariser of your own, which a workspace cannot store";

}  // namespace

void restore_own_regularizer(ModelInfo& info, const PhiTermMaker& given) {
  if (info.own_regularizer && !given) {
    throw UsageError(fmt::format("{}. Give it to improve again, in Python or C++, or train a model without it",
                                 kUnstoredRegularizer));
  }
  info.own_regularizer = static_cast<bool>(given);
  info.settings.own_term = given;
}

void note_lost_regularizer(const ModelInfo& info, std::string_view what, std::vector<std::string>& notes) {
  if (info.own_regularizer)
    notes.push_back(fmt::format("{}, so {} were trained without it", kUnstoredRegularizer, what));
}

}  // namespace topicsmith
