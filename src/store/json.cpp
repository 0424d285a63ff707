#include "topicsmith/store/assessment_amendment.h"
#include "topicsmith/store/stored_json.h"

namespace topicsmith {

TOPICSMITH_MEMBERS(AssessmentAmendment, series, records, withdrawn)

TOPICSMITH_STORED(Part)
TOPICSMITH_STORED(Revision)
TOPICSMITH_STORED(Contents)
TOPICSMITH_STORED(CorpusDescription)
TOPICSMITH_STORED(IndexDescription)
TOPICSMITH_STORED(ModelDescription)
TOPICSMITH_STORED(PhiDescription)
TOPICSMITH_STORED(TrainSettings)
TOPICSMITH_STORED(Assessment)
TOPICSMITH_STORED(SavedAssessment)
TOPICSMITH_STORED(AssessmentAmendment)
TOPICSMITH_STORED(Ledger)
TOPICSMITH_STORED(CorrectionRecords)
TOPICSMITH_STORED(LastId)
TOPICSMITH_STORED(Profiling)
TOPICSMITH_STORED(Level)
TOPICSMITH_STORED(ExperimentReport)
TOPICSMITH_STORED(BankReport)
TOPICSMITH_STORED(std::optional<PartId>)
template std::string exact_json(const NoDescription&);

}  // namespace topicsmith
