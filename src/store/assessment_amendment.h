#pragma once

#include "topicsmith/store/stored_assessment.h"

namespace topicsmith {

/// Rows are only ever added, so taking a record back is a row too. Every row can be read as one of these.
struct AssessmentAmendment : SavedAssessment {
  Assessment withdrawn;  // before `records` are added. Only the keys matter, and a query takes all its records along
};

/// Stores what `make` returns, and gives the new totals. It sees the records so far, and nobody else saves meanwhile.
AssessmentCounts amend_assessment(const Snapshot& snapshot, FunctionRef<AssessmentAmendment(const Assessment&)> make);

}  // namespace topicsmith
