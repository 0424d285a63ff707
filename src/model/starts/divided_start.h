#pragma once

#include "topicsmith/model/model.h"

namespace topicsmith {

/// Texts in groups. A group's counts start one topic.
struct GroupedTexts {
  Block texts;
  SparseMatrix groups;  // texts × topics
};

/// Starts more topics than a spectral start has axes for, by dividing those of a broader level:
///  1. A document gives each of its leading broad topics a text: the part of each count that the topic explains. So
///     neither the background nor the document's other subjects can shape a group.
///  2. Each broad topic's texts are put in more groups than it is due by its size; see Family.
///  3. Groups are joined again, wherever that loses least, until there are as many as `topics`. So a broad topic gets
///     as many as its words tell apart, and a subject that a group missed in step 2 is rare.
GroupedTexts divided_start(const Block& documents, const Level& broader, const ThetaRules& rules, std::size_t topics,
                           std::uint64_t seed, const Context& context);

}  // namespace topicsmith
