#include "topicsmith/store/verification.h"

#include "topicsmith/base/error.h"

namespace topicsmith {

VerifyReport verify_files(const Snapshot& snapshot, const Context& context) {
  const Catalogue catalogue(snapshot.root, false);
  catalogue.check();
  (void)catalogue.assessments();
  (void)snapshot.revisions();
  std::vector<const Part*> parts = snapshot.parts();
  std::erase_if(parts, [](const Part* part) { return part->pruned; });
  std::uint64_t total = 0;
  for (const Part* part : parts) {
    for (const StoredFile& file : part->files) total += file.bytes;
  }
  VerifyReport report;
  for (const Part* part : parts) {
    for (const StoredFile& file : part->files) {
      context.report("Verifying", ratio(report.bytes, total));
      try {
        snapshot.verify_file(*part, file, context);
      } catch (const Cancelled&) {
        throw;
      } catch (const Error& error) {  // one that cannot be read is a problem too, and no reason to skip the others
        if (snapshot.is_pruned_by_now(*part)) break;
        report.problems.emplace_back(error.what());
      }
      ++report.files;
      report.bytes += file.bytes;
    }
  }
  report.ok = report.problems.empty();
  return report;
}

}  // namespace topicsmith
