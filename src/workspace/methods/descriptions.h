#pragma once

#include "topicsmith/workspace/methods/lineage.h"
#include "topicsmith/workspace/workspace.h"

// The two halves of describe_methods.
namespace topicsmith {

/// Sets the text and the references.
void write_paragraph(const Workspace& workspace, const Lineage& lineage, Methods& methods);

/// Sets the settings and the commands.
void write_replay(const Workspace& workspace, const Lineage& lineage, Methods& methods);

}  // namespace topicsmith
