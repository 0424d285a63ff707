#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

EffectTable topic_effects(const Workspace& workspace, const EffectFields& fields, const Breakdown& breakdown,
                          const Context& context) {
  if (breakdown.field) throw UsageError("effects take a list of fields, and not the breakdown's one");
  return effect_table(workspace.population(breakdown, context), fields, context);
}

struct EffectsOperation {
  static constexpr bool kIsHeavy = true;

  EffectFields fields;
  Breakdown breakdown;

  void declare(OptionTable& add) {
    add("by", fields.names, "A field, or date, whose effect is wanted with the others held equal", {.label = "FIELD"});
    add("period", breakdown.period, "Compare the dates by", {.usual = "a straight line"});
    add("reference", fields.references, "The value that a field's others are compared with",
        {.label = "FIELD=VALUE", .usual = "the commonest"});
    add("top", breakdown.most_groups, "The commonest values of a field to tell apart",
        {.usual = "100", .least = 1, .most = 1000});
    declare_breakdown(add, breakdown, false);
  }

  [[nodiscard]] EffectTable run(const Call& call) const {
    return topic_effects(*call.workspace(), fields, breakdown, call.context);
  }
};

Operation effects_operation() {
  return operation<EffectsOperation>(
      "Show how several fields and time bear on the topics' shares, each with the others held equal",
      "topicsmith effects survey --by region age date\n"
      "topicsmith effects news t7 --by source --period year --reference source=Reuters");
}

}  // namespace topicsmith
