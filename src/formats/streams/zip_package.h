#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// A zip file that is one document or workbook, whose members are read by name, in any order and several at once.
/// It is for one thread. Every fault is an UnreadableFile.
class ZipPackage {
 public:
  /// A pipe or a compressed file is first copied to scratch.
  ZipPackage(const Source& file, Reading& reading);

  [[nodiscard]] const std::string& name() const;
  /// Letter case does not matter in a member's path.
  [[nodiscard]] bool has(std::string_view path) const;
  /// It may outlive the package. Its checksum is tested at its end. Throws if there is none, and on opening if it, or
  /// all that was opened, unpacks past the limit of kMaxPackingRatio.
  [[nodiscard]] Source member(std::string_view path) const;

 private:
  struct Directory;
  class MemberBytes;
  std::shared_ptr<Directory> directory_;
};

}  // namespace topicsmith
