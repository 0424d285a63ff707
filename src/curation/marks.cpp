#include "topicsmith/curation/marks.h"

namespace topicsmith {

Mark* Ledger::on(std::int64_t part, std::string_view topic) {
  const auto found =
      std::ranges::find_if(marks, [&](const Mark& mark) { return mark.part == part && mark.topic == topic; });
  return found == marks.end() ? nullptr : &*found;
}

Mark* mark_like(Ledger& ledger, std::string_view topic) {
  Mark* found = nullptr;
  for (Mark& mark : ledger.marks) {
    if (mark.looks_like(topic) && (found == nullptr || mark.by_person || !found->by_person)) found = &mark;
  }
  return found;
}

}  // namespace topicsmith
