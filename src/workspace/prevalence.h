#pragma once

#include "topicsmith/analysis/drift.h"
#include "topicsmith/analysis/effects.h"
#include "topicsmith/analysis/shares.h"
#include "topicsmith/analysis/trends.h"
#include "topicsmith/workspace/workspace.h"

// Topics across groups and time, as tidy tables.
namespace topicsmith {

ShareTable topic_shares(const Workspace& workspace, const Breakdown& breakdown, const Context& context = {});

/// It takes no field and no period.
TrendTable topic_trends(const Workspace& workspace, const Breakdown& breakdown, const Context& context = {});

/// The breakdown has no field, since there may be several.
EffectTable topic_effects(const Workspace& workspace, const EffectFields& fields, const Breakdown& breakdown = {},
                          const Context& context = {});

/// For each topic that is named, the words that set each group apart within it.
WordTable topic_drift(const Workspace& workspace, const Breakdown& breakdown, std::size_t words = 10,
                      const Context& context = {});

}  // namespace topicsmith
