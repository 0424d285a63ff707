#pragma once

#include "topicsmith/workspace/methods/lineage.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

/// Sets the settings and the commands.
void write_replay(const Workspace& workspace, const Lineage& lineage, Methods& methods);

}  // namespace topicsmith
