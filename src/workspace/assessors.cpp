#include "topicsmith/workspace/assessors.h"

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {

std::set<std::string> assessors_of(const Assessment& assessment) {
  std::set<std::string> names;
  for (const Answer& answer : assessment.answers) {
    if (answer.by_assessor) names.insert(answer.source);
  }
  for (const Judgement& vote : assessment.judgements) names.insert(vote.assessor);
  return names;
}

std::string assessor_named(const std::string& name, const Assessment& assessment) {
  const std::set<std::string> known = assessors_of(assessment);
  if (known.contains(name)) return name;  // an earlier version may have stored both spellings
  const std::string_view plain = trim(name);
  if (plain.empty()) throw UsageError("‹assessor› takes a name");
  for (const std::string& other : known) {
    if (fold_case(trim(other)) == fold_case(plain)) return other;
  }
  return std::string(plain);
}

}  // namespace topicsmith
